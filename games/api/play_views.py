"""Playing a game, and asking the solver about it."""

from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response

from games.api import examples, requests, responses, schemas
from games.api.base import (
    IN_PLAY,
    SECRET_DEAL,
    GameCode,
    game_operation,
    queue_if_expensive,
    turn_response,
)
from games.services import hints, playing
from games.services.analysis import analyse_game, review_game
from games.services.history import find_game
from kosynka.http.problems import Code
from kosynka.http.requests import parse_body
from kosynka.players.views import CallerView


class MoveView(CallerView):
    @game_operation(
        "move",
        "Make a move",
        body=requests.MoveRequest,
        examples=examples.MOVES,
        problems=[*IN_PLAY, GameCode.LOG_FULL, GameCode.ILLEGAL_MOVE],
    )
    def post(self, request: Request, id: UUID) -> Response:
        """A drag, a tap or a draw. Any entry of `legal_moves` can be posted unchanged."""
        body = parse_body(request, requests.MoveRequest)
        turn = playing.make_move(self.player, id, body.move, body.version, body.request_id)
        return turn_response(turn)


class MovesView(CallerView):
    @game_operation(
        "moves",
        "Make up to 1,000 moves",
        body=requests.MovesRequest,
        examples=examples.LINES,
        problems=[*IN_PLAY, GameCode.LOG_FULL, GameCode.ILLEGAL_MOVE],
    )
    def post(self, request: Request, id: UUID) -> Response:
        """Stops at the first refused move, whose `index` it gives; those before it stay played."""
        body = parse_body(request, requests.MovesRequest)
        with queue_if_expensive(len(body.moves)):
            turn = playing.make_moves(self.player, id, body.moves, body.version, body.request_id)
            return turn_response(turn)


class UndoView(CallerView):
    @game_operation(
        "undo",
        "Take moves back",
        body=requests.UndoRequest,
        examples=examples.UNDOS,
        problems=[*IN_PLAY, GameCode.NOTHING_TO_UNDO, GameCode.NOT_ALLOWED],
    )
    def post(self, request: Request, id: UUID) -> Response:
        """One move, or as many as leave `moves` at `to_move`."""
        body = parse_body(request, requests.UndoRequest)
        steps = 1 if body.to_move is None else find_game(self.player, id).moves - body.to_move
        with queue_if_expensive(steps):
            turn = playing.undo(self.player, id, body.to_move, body.version, body.request_id)
            return turn_response(turn)


class RedoView(CallerView):
    @game_operation(
        "redo",
        "Replay the last move undone",
        body=requests.ActionRequest,
        examples=examples.PLAIN,
        problems=[*IN_PLAY, GameCode.NOTHING_TO_REDO, GameCode.LOG_FULL, GameCode.NOT_ALLOWED],
    )
    def post(self, request: Request, id: UUID) -> Response:
        """A new move clears what could be redone."""
        body = parse_body(request, requests.ActionRequest)
        turn = playing.redo(self.player, id, body.version, body.request_id)
        return turn_response(turn)


class HintView(CallerView):
    @game_operation(
        "hint",
        "Ask for a hint",
        body=requests.HintRequest,
        examples=examples.PLAIN,
        returns={200: schemas.HintSerializer},
        problems=[*IN_PLAY, GameCode.NOT_ALLOWED, *SECRET_DEAL],
    )
    def post(self, request: Request, id: UUID) -> Response:
        """A legal move that helps. Without `solver`, it never looks at face-down cards."""
        body = parse_body(request, requests.HintRequest)
        hint = hints.give_hint(self.player, id, body.version, body.request_id, solver=body.solver)
        return Response(responses.hint_json(hint))


class CollectView(CallerView):
    @game_operation(
        "auto_collect",
        "Send cards to the foundations",
        body=requests.CollectRequest,
        examples=examples.COLLECTS,
        problems=[*IN_PLAY, GameCode.CANNOT_COLLECT, GameCode.LOG_FULL],
    )
    def post(self, request: Request, id: UUID) -> Response:
        """`finish` works exactly when `can.collect` is true; `safe` works at any time."""
        body = parse_body(request, requests.CollectRequest)
        turn = playing.auto_collect(self.player, id, body.mode, body.version, body.request_id)
        return turn_response(turn)


class PauseView(CallerView):
    @game_operation("pause", "Stop the clock", body=requests.PauseRequest)
    def post(self, request: Request, id: UUID) -> Response:
        """Harmless when repeated, before the first move and after the end."""
        body = parse_body(request, requests.PauseRequest)
        return turn_response(playing.pause(self.player, id, body.ago_ms))


class ResumeView(CallerView):
    @game_operation("resume", "Start the clock again")
    def post(self, request: Request, id: UUID) -> Response:
        """Also a heartbeat: the clock counts at most five minutes without a request."""
        return turn_response(playing.resume(self.player, id))


class AbandonView(CallerView):
    @game_operation(
        "abandon",
        "Give the game up",
        body=requests.ActionRequest,
        examples=examples.PLAIN,
        problems=IN_PLAY,
    )
    def post(self, request: Request, id: UUID) -> Response:
        """A game that was started counts as unfinished."""
        body = parse_body(request, requests.ActionRequest)
        turn = playing.abandon(self.player, id, body.version, body.request_id)
        return turn_response(turn)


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
