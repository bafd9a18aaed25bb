"""The games' error codes, and the problem documents for their services' errors."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from games.api.messages import SECRET_DEAL_MESSAGES, refusal_message
from games.api.responses import game_json
from games.clock import current_time
from games.rules import Refusal
from games.services.errors import RefusedError, SecretDealError
from kosynka.http.handlers import problem_for
from kosynka.http.problems import ErrorCode, Problem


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
