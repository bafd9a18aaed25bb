"""A plain list of 52 cards."""

import re
from enum import StrEnum

from games.rules.board import deal, deal_by_columns
from games.rules.cards import BY_CODE, Cards, whole_deck
from games.rules.errors import Fault, UnreadableError, quoted
from games.rules.formats.piles import Setup
from games.rules.formats.words import deck_of, words_of

_CANONICAL = re.compile("(?:[A2-9TJQK][CDHS] ){51}[A2-9TJQK][CDHS]")
_LABEL = re.compile(r"^deck[ \t]*:", re.IGNORECASE)  # as `kosynka solve` prints it
_LONGEST_CARD = len("10H")


class Order(StrEnum):
    ROWS = "rows"  # as dealt, then the stock with the first drawn first
    COLUMNS = "columns"  # MinimalKlondike's: each from its bottom, then the last drawn first


def read(text: str, order: Order) -> Setup:
    """Any text that is in no other form comes here, so this never gives None."""
    words = words_of(_LABEL.sub("", text))
    if sum(len(word) > _LONGEST_CARD for word in words) > sum(word in BY_CODE for word in words):
        raise UnreadableError((Fault.NOT_A_DEAL, quoted(text)))
    return _laid_out(deck_of(words), order)


def read_canonical(text: str, order: Order) -> Setup | None:
    """A fast path for the commonest text: one line as `format_deck` writes it."""
    if not is_canonical(text):
        return None
    return _laid_out(tuple([BY_CODE[word] for word in text.split()]), order)


def is_canonical(text: str) -> bool:
    return _CANONICAL.fullmatch(text) is not None


def _laid_out(deck: Cards, order: Order) -> Setup:
    return Setup(deal(deck) if Order(order) is Order.ROWS else deal_by_columns(whole_deck(deck)))
