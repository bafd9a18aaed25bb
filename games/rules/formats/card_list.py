"""A plain list of 52 cards, and MinimalKlondike's drawing of a deal, which is one with marks."""

import re
from enum import StrEnum

from games.rules.board import deal, deal_by_columns
from games.rules.cards import BY_CODE, Cards, whole_deck
from games.rules.errors import Fault, UnreadableError, quoted
from games.rules.formats.piles import HEIGHTS, Setup
from games.rules.formats.words import deck_of, words_of

_CANONICAL = re.compile("(?:[A2-9TJQK][CDHS] ){51}[A2-9TJQK][CDHS]")
_LABEL = re.compile(r"^deck[ \t]*:", re.IGNORECASE)  # as `kosynka solve` prints it
_LONGEST_CARD = len("10H")
PILE_LETTERS = re.compile(r"\bA\s+B\s+C\s+D\s+E\b|\bF\s+G\s+H\s+I\s+J\s+K\s+L\b", re.IGNORECASE)
FACE_UP_MARK = re.compile(r"(?<![^\s\"'])\+(?=\w)")


class Order(StrEnum):
    ROWS = "rows"  # as dealt, then the stock with the first drawn first
    COLUMNS = "columns"  # MinimalKlondike's: each from its bottom, then the last drawn first


def read(text: str, order: Order) -> Setup:
    """Any text that is in no other form comes here, so this never gives None."""
    words = words_of(_LABEL.sub("", text))
    if sum(len(word) > _LONGEST_CARD for word in words) > sum(word in BY_CODE for word in words):
        raise UnreadableError((Fault.NOT_A_DEAL, quoted(text)))
    return _laid_out(deck_of(words), order)


def read_lettered_board(text: str) -> Setup | None:
    """Columns under `F` to `L`, with `+` before each face-up card, and then the stock.

    Row by row, its cards are in dealing order. So the spaces that line the columns up, which
    pasting often loses, are not needed.
    """
    if len(FACE_UP_MARK.findall(text)) < 2:
        return None
    # In a fresh deal each row starts with its only face-up card, and the stock follows the last.
    before, *rows = map(words_of, PILE_LETTERS.sub(" ", text).split("+"))
    if before or [len(row) for row in rows[:-1]] != HEIGHTS[:0:-1]:
        raise UnreadableError((Fault.NOT_A_LETTERED_DEAL, ""))
    return Setup(deal(deck_of([word for row in rows for word in row])))


def read_canonical(text: str, order: Order) -> Setup | None:
    """A fast path for the commonest text: one line as `format_deck` writes it."""
    if not is_canonical(text):
        return None
    return _laid_out(tuple([BY_CODE[word] for word in text.split()]), order)


def is_canonical(text: str) -> bool:
    return _CANONICAL.fullmatch(text) is not None


def _laid_out(deck: Cards, order: Order) -> Setup:
    return Setup(deal(deck) if Order(order) is Order.ROWS else deal_by_columns(whole_deck(deck)))
