"""Playing a game."""

from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response

from games.api import examples, requests, responses, schemas
from games.api.base import IN_PLAY, GamesView, game_operation, in_turn_if_long, turn_response
from games.api.codes import GameCode
from games.limits import GameLimit
from games.services import hints, playing
from games.services.history import find_game


class MoveView(GamesView):
    @game_operation(
        "move",
        "Make a move",
        body=requests.MoveRequest,
        examples=examples.MOVES,
        problems=[*IN_PLAY, GameCode.LOG_FULL, GameCode.ILLEGAL_MOVE],
    )
    def post(self, request: Request, id: UUID) -> Response:
        """A drag, a tap or a draw. Any entry of `legal_moves` can be posted as it stands."""
        return turn_response(playing.make_move(self.player, id, **self.body))


class MovesView(GamesView):
    @game_operation(
        "moves",
        "Make up to 1,000 moves",
        body=requests.MovesRequest,
        examples=examples.LINES,
        problems=[*IN_PLAY, GameCode.LOG_FULL, GameCode.ILLEGAL_MOVE],
    )
    def post(self, request: Request, id: UUID) -> Response:
        """Stops at the first refused move, whose `index` it gives; those before it stay played."""
        self.spend(GameLimit.MOVES, len(self.body["moves"]))
        with in_turn_if_long(self, len(self.body["moves"])):
            return turn_response(playing.make_moves(self.player, id, **self.body))


class UndoView(GamesView):
    @game_operation(
        "undo",
        "Take moves back",
        body=requests.UndoRequest,
        examples=examples.UNDOS,
        problems=[*IN_PLAY, GameCode.NOTHING_TO_UNDO, GameCode.NOT_ALLOWED],
    )
    def post(self, request: Request, id: UUID) -> Response:
        """One move, or as many as leave `moves` at `to_move`."""
        to_move = self.body.get("to_move")
        steps = 1 if to_move is None else find_game(self.player, id).moves - to_move
        with in_turn_if_long(self, steps):
            return turn_response(playing.undo(self.player, id, **self.body))


class RedoView(GamesView):
    @game_operation(
        "redo",
        "Replay the last move undone",
        body=requests.VersionRequest,
        examples=examples.PLAIN,
        problems=[*IN_PLAY, GameCode.NOTHING_TO_REDO, GameCode.LOG_FULL, GameCode.NOT_ALLOWED],
    )
    def post(self, request: Request, id: UUID) -> Response:
        """A new move clears what could be redone."""
        return turn_response(playing.redo(self.player, id, **self.body))


class HintView(GamesView):
    @game_operation(
        "hint",
        "Ask for a hint",
        body=requests.VersionRequest,
        examples=examples.PLAIN,
        returns={200: schemas.HintSerializer},
        problems=[*IN_PLAY, GameCode.NOT_ALLOWED],
    )
    def post(self, request: Request, id: UUID) -> Response:
        """A legal move that helps. It never looks at the columns' face-down cards."""
        self.spend(GameLimit.HINTS)
        return Response(responses.hint_json(hints.give_hint(self.player, id, **self.body)))


class CollectView(GamesView):
    @game_operation(
        "auto_collect",
        "Send cards to the foundations",
        body=requests.CollectRequest,
        examples=examples.COLLECTS,
        problems=[*IN_PLAY, GameCode.CANNOT_COLLECT, GameCode.LOG_FULL],
    )
    def post(self, request: Request, id: UUID) -> Response:
        """`finish` works exactly when `can.collect` is true; `safe` works at any time."""
        return turn_response(playing.auto_collect(self.player, id, **self.body))


class PauseView(GamesView):
    @game_operation("pause", "Stop the clock")
    def post(self, request: Request, id: UUID) -> Response:
        """Harmless when repeated, before the first move and after the end."""
        return turn_response(playing.pause(self.player, id))


class ResumeView(GamesView):
    @game_operation("resume", "Start the clock again")
    def post(self, request: Request, id: UUID) -> Response:
        """Also a heartbeat: a silence counts for five minutes at most."""
        return turn_response(playing.resume(self.player, id))


class AbandonView(GamesView):
    @game_operation(
        "abandon",
        "Give the game up",
        body=requests.VersionRequest,
        examples=examples.PLAIN,
        problems=IN_PLAY,
    )
    def post(self, request: Request, id: UUID) -> Response:
        """A game that was started stays on record as unfinished."""
        return turn_response(playing.abandon(self.player, id, **self.body))
