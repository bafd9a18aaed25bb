"""The texts of refusals and hints. A refusal never names a card: it may be hidden."""

from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from games.models import Game
from games.rules import Refusal, UnreadableError
from games.rules.board import is_stock_secret
from games.rules.hints import HintReason
from games.rules.piles import COLUMN_NUMBER
from games.rules.typed import card_name, language_of
from games.services.hints import GivenHint

_REFUSALS = {
    "stale_version": _("The game has changed since that version. Its current state is in “game”."),
    "game_over": _("This game has ended. Deal a new one."),
    "nothing_to_undo": _("There is no such move to take back."),
    "nothing_to_redo": _("No move has been taken back since the last one was made."),
    "cannot_collect": _("Foundation moves and draws alone do not finish this game yet."),
    "log_full": _("This game has reached 10,000 steps. You can still undo, collect or deal again."),
    "daily_in_progress": _("A daily deal can be analysed once its day is over."),
    "contest_in_progress": _("A contest’s cards stay secret until it has closed."),
    "game_in_progress": _("A game can be reviewed once it has ended."),
    "not_allowed": _("This contest’s rules do not allow that."),
    Refusal.WRONG_RANK: _("Columns go down by one rank, and foundations go up by one."),
    Refusal.WRONG_COLOUR: _("Colours must alternate in a column."),
    Refusal.WRONG_SUIT: _("That foundation is for another suit."),
    Refusal.KING_ONLY: _("Only a king goes to an empty column."),
    Refusal.ACE_FIRST: _("A foundation starts with the ace."),
    Refusal.ONE_CARD_ONLY: _("Cards go to a foundation one at a time."),
    Refusal.CARD_UNAVAILABLE: _("That card cannot be picked up now."),
    Refusal.EMPTY_PILE: _("That pile is empty."),
    Refusal.WRONG_PILE: _("That move cannot be made between those piles."),
    Refusal.NO_PLACE: _("That card has nowhere to go."),
    Refusal.NO_PASSES_LEFT: _("That was the last pass: the waste cannot be turned over again."),
}

_HINTS = {
    HintReason.TO_FOUNDATION: _("Put %(card)s on its foundation."),
    HintReason.TURN_UP: _("Move %(card)s %(where)s to turn up the card beneath it."),
    HintReason.PLAY_WASTE: _("Play %(card)s from the waste %(where)s."),
    HintReason.EMPTY_COLUMN: _("Move %(card)s %(where)s to empty its column for a king."),
    HintReason.MOVE_KING: _("Move %(card)s %(where)s, which is empty."),
    HintReason.SPLIT_RUN: _("Move %(card)s %(where)s to free the card beneath it."),
    HintReason.BRING_DOWN: _("Bring %(card)s down %(where)s to hold another card."),
    HintReason.DRAW: _("Draw: a useful card lies further on."),
    HintReason.TURN_OVER: _("Turn the waste over: a useful card lies in it."),
    HintReason.STUCK: _(
        "No move can turn up a card or add to the foundations. Undo, or deal again."
    ),
    HintReason.NO_HINT: _("No useful move was found."),
    HintReason.WON: _("The game is won."),
}

# A round cannot be dealt again, and may have no undo, so these advise neither.
_IN_A_CONTEST = {
    "game_over": _("This round has ended."),
    "log_full": _("This round has reached 10,000 steps, and takes no new move."),
    HintReason.STUCK: _("No move can turn up a card or add to the foundations."),
}
_IN_A_RATED_GAME = {
    "not_allowed": _("A rated game has no undo, hints or solver."),
    "log_full": _("This game has reached 10,000 steps. You can still collect or deal again."),
}

SECRET_DEAL_MESSAGES = {
    "daily_in_progress": _("A win on a daily deal can be watched once its day is over."),
    "contest_in_progress": _("This win can be watched once the challenge on it has closed."),
}


def refusal_message(why: str, game: Game) -> str:
    if game.rated and why in _IN_A_RATED_GAME:
        return str(_IN_A_RATED_GAME[why])
    if game.is_contest and why in _IN_A_CONTEST:
        return str(_IN_A_CONTEST[why])
    return str(_REFUSALS[why])


def hint_message(hint: GivenHint) -> str:
    move, reason, game = hint.move, hint.reason, hint.game
    if reason is HintReason.DRAW and is_stock_secret(game.board, game.rules):
        return gettext("Draw, and see what comes.")  # the hint does not know what lies further on
    if game.is_contest and reason in _IN_A_CONTEST:
        return str(_IN_A_CONTEST[reason])
    if move is None or move.card is None:
        return str(_HINTS[reason])
    where = gettext("to its foundation")
    if move.target in COLUMN_NUMBER:
        where = gettext("to column %d") % (COLUMN_NUMBER[move.target] + 1)
    return _HINTS[reason] % {"card": card_name(move.card, language()), "where": where}


def language() -> str:
    """The request's language, as the rules and the pictures name it."""
    return language_of(get_language())


def fault_messages(error: UnreadableError) -> list[str]:
    return [gettext(fault.value).format(text=text) for fault, text in error.faults]
