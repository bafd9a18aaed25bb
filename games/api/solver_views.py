"""Asking the solver: analysis and review."""

from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response

from games.api import examples, requests, responses, schemas
from games.api.base import SECRET_DEAL, game_operation
from games.api.problems import GameCode
from games.services.analysis import analyse_game, review_game
from kosynka.http.problems import Code
from kosynka.http.requests import parse_body
from kosynka.players.views import CallerView


class AnalysisView(CallerView):
    @game_operation(
        "analyse",
        "Ask the solver",
        body=requests.AnalysisRequest,
        examples=examples.PLAIN,
        returns={200: schemas.AnalysisSerializer},
        problems=[Code.NOT_FOUND, GameCode.STALE_VERSION, GameCode.NOT_ALLOWED, *SECRET_DEAL],
    )
    def post(self, request: Request, id: UUID) -> Response:
        """The solver sees every card, so asking during play unranks the game."""
        body = parse_body(request, requests.AnalysisRequest)
        analysis, board = analyse_game(self.player, id, body.to_move, body.version)
        return Response(responses.analysis_json(analysis, board))


class ReviewView(CallerView):
    @game_operation(
        "review",
        "Review an ended game",
        body=requests.VersionRequest,
        examples=examples.PLAIN,
        returns={200: schemas.ReviewSerializer},
        problems=[Code.NOT_FOUND, GameCode.STALE_VERSION, GameCode.GAME_IN_PROGRESS, *SECRET_DEAL],
    )
    def post(self, request: Request, id: UUID) -> Response:
        """Where it was lost, the shortest win found, the chances and the luck. Changes nothing."""
        body = parse_body(request, requests.VersionRequest)
        return Response(responses.review_json(review_game(self.player, id, body.version)))
