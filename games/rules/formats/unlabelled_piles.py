"""Piles with no labels: columns of 1 to 7 cards from the bottom, and a stock as it is drawn."""

import re
from collections.abc import Sequence

from games.rules.cards import ALL_CARDS
from games.rules.errors import Fault, UnreadableError
from games.rules.formats.piles import (
    DEALT,
    HEIGHTS,
    STOCK_SIZE,
    Piles,
    Setup,
    as_dealt,
    cut_into_columns,
)
from games.rules.formats.words import ColumnWord, deck_of, marked

_PILE_ENDS = ("\n", r"[\])}]", "[;|/]", ",", "\t", "  ")
_COLUMN_MARKS = [depth < height - 1 for height in HEIGHTS for depth in range(height)]
_ROWS = HEIGHTS[:0:-1]  # how our own order starts when it is written as it is dealt
_COUNT = len(HEIGHTS)
_PILE_COUNTS = range(_COUNT - 1, _COUNT + 3)  # some may be empty; a stock and a waste may be there


def read(text: str) -> Setup | None:
    cards = marked(text)
    if len(cards) > 2 * len(ALL_CARDS):
        return None
    for pile_end in _PILE_ENDS:
        piles = _split(text, pile_end)
        for columns, rest in ((piles[:_COUNT], piles[_COUNT:]), (piles[-_COUNT:], piles[:-_COUNT])):
            if as_dealt(columns) or (as_dealt(columns[::-1]) and _are_marked(columns[::-1])):
                return _setup(columns, [card for pile in rest for card in pile])

    # Pasted into a field of one line, a board keeps only its marks.
    for dealt, stock in ((cards[:DEALT], cards[DEALT:]), (cards[STOCK_SIZE:], cards[:STOCK_SIZE])):
        if len(cards) == len(ALL_CARDS) and _are_marked([dealt]):
            return _setup(cut_into_columns(dealt), stock)

    sizes = [len(pile) for pile in _split(text, "\n")]
    if _look_like_piles(sizes):
        deck_of([card.word for card in cards])
        raise UnreadableError((Fault.UNLABELLED_PILES, ", ".join(map(str, sizes))))
    return None


def _split(text: str, pile_end: str) -> list[list[ColumnWord]]:
    return [pile for part in re.split(pile_end, text) if part.strip() and (pile := marked(part))]


def _are_marked(columns: Sequence[Sequence[ColumnWord]]) -> bool:
    return [card.is_marked_down for column in columns for card in column] == _COLUMN_MARKS


def _setup(columns: Sequence[Sequence[ColumnWord]], stock: Sequence[ColumnWord]) -> Setup:
    return Piles(columns, [card.word for card in stock]).setup()


def _look_like_piles(sizes: list[int]) -> bool:
    """About a line for each pile, and too uneven for a list that was wrapped or set out in rows."""
    if len(sizes) not in _PILE_COUNTS or sizes[: len(_ROWS)] == _ROWS:
        return False
    return len(set(sizes)) > 3 and max(sizes[:-1]) - min(sizes[:-1]) > 2
