"""What the games' views share: error codes, responses, and the limits on long games."""

from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from rest_framework.response import Response

from games.api.messages import SECRET_DEAL_MESSAGES, refusal_message
from games.api.responses import game_json, replay_json
from games.api.schemas import GameProblemSerializer, GameSerializer, IllegalMoveProblemSerializer
from games.clock import current_time
from games.limits import GameLimit
from games.models import Game
from games.rules import Refusal
from games.services.errors import RefusedError, SecretDealError
from games.services.log import line_of
from games.services.turns import Turn
from kosynka.http.addresses import client_of
from kosynka.http.handlers import problem_for
from kosynka.http.limits.concurrency import expensive
from kosynka.http.limits.counters import spend
from kosynka.http.problems import Code, ErrorCode, Problem
from kosynka.http.views import operation
from kosynka.players.views import CallerView

MANY_STEPS = 250


class GameCode(ErrorCode):
    STALE_VERSION = "stale_version", 409, _("The game has moved on")
    GAME_OVER = "game_over", 409, _("The game is over")
    NOTHING_TO_UNDO = "nothing_to_undo", 409, _("Nothing to undo")
    NOTHING_TO_REDO = "nothing_to_redo", 409, _("Nothing to redo")
    CANNOT_COLLECT = "cannot_collect", 409, _("Cannot collect yet")
    LOG_FULL = "log_full", 409, _("Too many moves")
    DAILY_IN_PROGRESS = "daily_in_progress", 409, _("The day is not over")
    CONTEST_IN_PROGRESS = "contest_in_progress", 409, _("The contest is not over")
    GAME_IN_PROGRESS = "game_in_progress", 409, _("The game is not over")
    NOT_ALLOWED = "not_allowed", 409, _("Not allowed in this game")
    ILLEGAL_MOVE = "illegal_move", 422, _("Illegal move")


# The errors that any change to a game may get.
IN_PLAY = (Code.NOT_FOUND, GameCode.STALE_VERSION, GameCode.GAME_OVER)
SECRET_DEAL = (GameCode.DAILY_IN_PROGRESS, GameCode.CONTEST_IN_PROGRESS)

game_operation = partial(
    operation,
    returns={200: GameSerializer},
    problems=[Code.NOT_FOUND],
    problem_shapes={409: GameProblemSerializer, 422: IllegalMoveProblemSerializer},
)


@problem_for.register
def _refused(error: RefusedError) -> Problem:
    extra: dict[str, Any] = {} if error.index is None else {"index": error.index}
    extra["game"] = game_json(error.game, current_time(), error.steps, error.is_repeat)
    message = refusal_message(error.why, error.game)
    if isinstance(error.why, Refusal):
        return Problem(GameCode.ILLEGAL_MOVE, message, reason=error.why, **extra)
    return Problem(GameCode(error.why), message, **extra)


@problem_for.register
def _secret(error: SecretDealError) -> Problem:
    return Problem(GameCode(error.why), SECRET_DEAL_MESSAGES[error.why])


def queue_if_expensive(steps: int) -> AbstractContextManager[None]:
    """Work on more steps than an ordinary game has runs one request at a time."""
    return expensive("steps") if steps >= MANY_STEPS else nullcontext()


def reading_steps(view: CallerView, steps: int) -> AbstractContextManager[None]:
    """Charge for reading a long log, by address if the caller sent no token, and then queue."""
    if steps >= MANY_STEPS:
        throttle_key = view.caller.id or client_of(view.request).limited_as
        spend(GameLimit.REPLAYS, throttle_key, steps // MANY_STEPS)
    return queue_if_expensive(steps)


def dealt_response(game: Game, is_new: bool) -> Response:
    return Response(
        game_json(game, current_time()),
        status=201 if is_new else 200,
        headers={"Location": reverse("game", args=[game.id])},
    )


def replay_response(view: CallerView, game: Game, **extra: object) -> Response:
    with reading_steps(view, game.moves):
        return Response(replay_json(game, line_of(game)) | extra)


def turn_response(turn: Turn) -> Response:
    return Response(game_json(turn.game, turn.now, turn.steps, turn.is_repeat))
