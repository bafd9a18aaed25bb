from django.utils.translation import gettext_lazy as _

from kosynka.http.problems import ErrorCode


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
