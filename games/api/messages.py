"""What players read about refusals and hints. A refusal never names a card: it may be hidden."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.rules import Card, Move, Refusal, UnreadableError
from games.rules.hints import HintReason

REFUSALS = {
    "stale_version": _("The game has changed since that version. Its current state is in “game”."),
    "game_over": _("This game has ended. Deal a new one."),
    "nothing_to_undo": _("There is no such move to take back."),
    "nothing_to_redo": _("No move has been taken back since the last one was made."),
    "cannot_collect": _("Foundation moves and draws alone do not finish this game yet."),
    "log_full": _("This game has reached 10,000 steps. You can still undo, collect or deal again."),
    "daily_in_progress": _("A daily deal can be analysed once its day is over."),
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
}

HINTS = {
    HintReason.TO_FOUNDATION: _("Put %(card)s on its foundation."),
    HintReason.TURN_UP: _("Move %(card)s to turn up the card beneath it."),
    HintReason.PLAY_WASTE: _("Play %(card)s from the waste to a column."),
    HintReason.EMPTY_COLUMN: _("Move %(card)s to empty its column for a king."),
    HintReason.MOVE_KING: _("Put %(card)s in an empty column."),
    HintReason.SPLIT_RUN: _("Move %(card)s aside to free the card beneath it."),
    HintReason.BRING_DOWN: _("Bring %(card)s down from its foundation to hold another card."),
    HintReason.DRAW: _("Draw: a useful card lies further on."),
    HintReason.TURN_OVER: _("Turn the waste over: a useful card lies in it."),
    HintReason.STUCK: _(
        "No move can turn up a card or add to the foundations. Undo, or deal again."
    ),
    HintReason.NO_HINT: _("No useful move was found."),
    HintReason.WON: _("The game is won."),
}


def hint_message(move: Move | None, reason: HintReason) -> str:
    return HINTS[reason] % {"card": _face(move.card) if move and move.card else ""}


def fault_messages(error: UnreadableError) -> list[str]:
    return [gettext(fault.value).format(text=text) for fault, text in error.faults]


def _face(card: Card) -> str:
    """A card as it is printed: `10♥`."""
    return str(card).translate(str.maketrans({"T": "10", "C": "♣", "D": "♦", "H": "♥", "S": "♠"}))
