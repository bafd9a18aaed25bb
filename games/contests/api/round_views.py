"""Playing a contest's rounds, and watching them afterwards."""

from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response

from games.api.base import GamesView, dealt_response, replay_response
from games.api.codes import GameCode
from games.api.schemas import GameSerializer, ReplaySerializer
from games.contests.api.contest_views import ContestsView, contest_operation
from games.contests.api.requests import RoundRequest
from games.contests.codes import ContestCode
from games.contests.services.entry import deal_round
from games.contests.services.lookup import find_contest, replayed_game
from games.limits import GameLimit
from kosynka.http.problems import Code
from kosynka.players.views import WorldView


class RoundView(GamesView):
    @contest_operation(
        "deal_round",
        "Play a round",
        body=RoundRequest,
        returns={201: GameSerializer, 200: GameSerializer},
        problems=[Code.NOT_FOUND, ContestCode.CONTEST_NOT_OPEN, ContestCode.CONTEST_FULL],
    )
    def post(self, request: Request, id: UUID) -> Response:
        """The one attempt starts at once. Asked again, it gives the same game with 200."""
        contest = find_contest(self.caller.world, id)
        self.spend(GameLimit.DEALS)
        return dealt_response(*deal_round(self.player, contest, self.body.get("round")))


class ContestReplayView(ContestsView, WorldView):
    @contest_operation(
        "get_contest_replay",
        "Get an entrant's line of play",
        returns={200: ReplaySerializer},
        problems=[Code.NOT_FOUND, GameCode.CONTEST_IN_PROGRESS],
    )
    def get(self, request: Request, id: UUID, game_id: UUID) -> Response:
        """Once the contest has closed."""
        return replay_response(self, replayed_game(find_contest(self.caller.world, id), game_id))
