"""What the games' views share: the services' errors as problems, and their place in the schema."""

from functools import partial
from typing import Any

from django.utils.translation import gettext as _
from rest_framework.response import Response

from games.api.messages import REFUSALS
from games.api.responses import game_json
from games.api.schemas import GameProblemSerializer, GameSerializer, IllegalMoveProblemSerializer
from games.rules import Refusal
from games.services.errors import (
    BusyError,
    GameIdTakenError,
    NoSuchGameError,
    NoSuchMoveError,
    RefusedError,
)
from games.services.timing import current_time
from games.services.turns import Turn
from kosynka.http.problems import Code, Problem
from kosynka.http.views import operation
from kosynka.players.views import PlayerView

# What any change to a game may meet.
IN_PLAY = (Code.NOT_FOUND, Code.STALE_VERSION, Code.GAME_OVER)

game_operation = partial(
    operation,
    returns={200: GameSerializer},
    problems=[Code.NOT_FOUND],
    problem_shapes={409: GameProblemSerializer, 422: IllegalMoveProblemSerializer},
)


class GamesView(PlayerView):
    def handle_exception(self, exc: Exception) -> Response:
        return super().handle_exception(_as_problem(exc))


def turn_response(turn: Turn) -> Response:
    return Response(game_json(turn.game, turn.now, turn.steps))


def _as_problem(error: Exception) -> Exception:
    match error:
        case RefusedError(why=why):
            extra: dict[str, Any] = {} if error.index is None else {"index": error.index}
            extra["game"] = game_json(error.game, current_time(), error.steps)
            if isinstance(why, Refusal):
                return Problem(Code.ILLEGAL_MOVE, REFUSALS[why], reason=why, **extra)
            return Problem(Code(why), REFUSALS[why], **extra)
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
