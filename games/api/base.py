"""What the games' views share: the services' errors as problems, and their place in the schema."""

from collections.abc import Hashable
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _
from rest_framework.response import Response

from games.api.codes import GameCode
from games.api.messages import refusal_message
from games.api.responses import game_json, replay_json
from games.api.schemas import GameProblemSerializer, GameSerializer, IllegalMoveProblemSerializer
from games.limits import GameLimit
from games.models import Game
from games.rules import Refusal
from games.services.errors import (
    BusyError,
    GameIdTakenError,
    NoSuchGameError,
    NoSuchMoveError,
    RefusedError,
)
from games.services.log import line_of
from games.services.timing import current_time
from games.services.turns import Turn
from kosynka.http.addresses import client_of
from kosynka.http.limits.counters import spend
from kosynka.http.limits.gate import heavy
from kosynka.http.problems import Code, Problem
from kosynka.http.views import operation
from kosynka.players.views import CallerView, PlayerView

MANY_STEPS = 250

# What any change to a game may meet.
IN_PLAY = (Code.NOT_FOUND, GameCode.STALE_VERSION, GameCode.GAME_OVER)

game_operation = partial(
    operation,
    returns={200: GameSerializer},
    problems=[Code.NOT_FOUND],
    problem_shapes={409: GameProblemSerializer, 422: IllegalMoveProblemSerializer},
)


class GameProblems(CallerView):
    def handle_exception(self, exc: Exception) -> Response:
        return super().handle_exception(_as_problem(exc))


class GamesView(GameProblems, PlayerView):
    pass


def asker_of(view: CallerView) -> Hashable:
    """Whom a limit counts against: the caller, or their address if they sent no token."""
    return view.caller.id or client_of(view.request).limited_as


def in_turn_if_long(view: CallerView, steps: int) -> AbstractContextManager[None]:
    """Work on more steps than an ordinary game has waits for others like it."""
    return heavy(asker_of(view), "steps") if steps >= MANY_STEPS else nullcontext()


def pay_for_reading(view: CallerView, steps: int) -> None:
    if steps >= MANY_STEPS:
        spend(GameLimit.REPLAYS, asker_of(view), steps // MANY_STEPS)


def dealt_response(game: Game, is_new: bool) -> Response:
    return Response(
        game_json(game, current_time()),
        status=201 if is_new else 200,
        headers={"Location": reverse("game", args=[game.id])},
    )


def replay_response(view: CallerView, game: Game) -> Response:
    pay_for_reading(view, game.moves)
    with in_turn_if_long(view, game.moves):
        return Response(replay_json(game, line_of(game)))


def turn_response(turn: Turn) -> Response:
    return Response(game_json(turn.game, turn.now, turn.steps))


def _as_problem(error: Exception) -> Exception:
    match error:
        case RefusedError(why=why):
            extra: dict[str, Any] = {} if error.index is None else {"index": error.index}
            extra["game"] = game_json(error.game, current_time(), error.steps)
            message = refusal_message(why, error.game)
            if isinstance(why, Refusal):
                return Problem(GameCode.ILLEGAL_MOVE, message, reason=why, **extra)
            return Problem(GameCode(why), message, **extra)
        case NoSuchGameError():
            return Problem(Code.NOT_FOUND, _("You have no such game."))
        case NoSuchMoveError(moves=moves):
            message = _("Must be at most %d, the length of the line of play.") % moves
            return Problem.invalid({"to_move": [message]})
        case GameIdTakenError():
            return Problem.invalid({"id": [_("That id is in use. Make a new one.")]})
        case BusyError():
            return Problem(Code.UNAVAILABLE, _("The server is busy. Try again."), retry_after=1)
    return error
