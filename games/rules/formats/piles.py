"""Checking that the piles which a format has found make a deal, or a board that can be played."""

from collections.abc import Sequence, Sized
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple, TypeVar

from games.rules.board import DRAWS, PASSES, Board, Column, deck_of_deal
from games.rules.cards import ALL_CARDS, BY_CODE, SUITS, Cards, codes, format_deck
from games.rules.errors import Fault, UnreadableError, quoted
from games.rules.formats.words import ColumnWord, deck_of

HEIGHTS = [1, 2, 3, 4, 5, 6, 7]
DEALT = sum(HEIGHTS)
STOCK_SIZE = len(ALL_CARDS) - DEALT
_DEALT_SHAPE = [(height - 1, 1) for height in HEIGHTS]  # cards face down and face up

Item = TypeVar("Item")


class Setup(NamedTuple):
    """A board as it was read, with the draw and the pass limit if the text gave them."""

    board: Board
    draw: int | None = None
    passes: int | None = None

    @property
    def deck(self) -> Cards | None:
        """The deck in dealing order, if at most draws have been made since the deal."""
        shape = [(len(down), len(up)) for down, up in self.board.tableau]
        return None if self.board.collected or shape != _DEALT_SHAPE else deck_of_deal(self.board)

    @property
    def fresh_deck(self) -> Cards | None:
        """`deck`, if not even a draw has been made."""
        return None if self.board.waste else self.deck


class Piles(NamedTuple):
    """Columns and the waste run from the bottom, and the stock in the order it is drawn.

    For a foundation, the top card is enough.
    """

    columns: Sequence[Sequence[ColumnWord]]
    stock: Sequence[str]
    waste: Sequence[str] = ()
    foundations: Sequence[str] = ()

    def setup(self) -> Setup:
        """Raises `UnreadableError`."""
        tops = [BY_CODE[word] for word in self.foundations if word in BY_CODE]
        heights = tuple(max((c.rank for c in tops if c.suit is suit), default=0) for suit in SUITS)
        collected = [card for card in ALL_CARDS if card.rank <= heights[SUITS.index(card.suit)]]
        in_columns = [card.word for column in self.columns for card in column]
        stray = [word for word in self.foundations if word not in BY_CODE]
        deck_of([*in_columns, *self.stock, *self.waste, *codes(collected), *stray])
        if len(self.columns) != len(HEIGHTS):
            raise UnreadableError((Fault.COLUMN_COUNT, str(len(self.columns))))
        if (talon := len(self.stock) + len(self.waste)) > STOCK_SIZE:
            raise UnreadableError((Fault.TALON_SIZE, str(talon)))
        tableau = _tableau(self.columns, may_be_dealt=not tops)
        return Setup(Board(_cards(self.stock)[::-1], _cards(self.waste), heights, tableau))


def as_dealt(columns: Sequence[Sized]) -> bool:
    return list(map(len, columns)) == HEIGHTS


def cut_into_columns(cards: Sequence[Item]) -> list[Sequence[Item]]:
    """The first card, the next two, and so on."""
    return [cards[sum(range(height)) :][:height] for height in HEIGHTS]


def with_options(setup: Setup, draw: object, passes: object = None) -> Setup:
    """`setup` with the options that a file gives beside it, as numbers or as text."""
    return Setup(
        setup.board,
        _option(draw, DRAWS, Fault.NOT_A_DRAW) or setup.draw,
        _option(passes, PASSES, Fault.NOT_PASSES) or setup.passes,
    )


def _option(value: object, choices: Sequence[int], fault: Fault) -> int | None:
    text = "" if value is None else str(value).strip()
    if not text:
        return None
    with suppress(ValueError):
        # A spreadsheet may write 3 as 3.0 or 3,00.
        if (number := float(text.replace(",", "."))) in choices:
            return int(number)
    raise UnreadableError((fault, quoted(text)))


def _tableau(columns: Sequence[Sequence[ColumnWord]], may_be_dealt: bool) -> tuple[Column, ...]:
    marks = {card.is_marked_down for column in columns for card in column}
    if len(marks) > 1:
        face_down = [_face_down(column) for column in columns]
    else:
        # Some files mark no card at all, or write them all in lower case.
        is_dealt = may_be_dealt and as_dealt(columns)
        face_down = [len(column) - 1 if is_dealt else 0 for column in columns]
    piles = [_cards([card.word for card in column]) for column in columns]
    tableau = [
        Column(pile[:down], pile[down:]) for pile, down in zip(piles, face_down, strict=True)
    ]

    for _, up in tableau:
        if not all(card.fits_on(host) for host, card in pairwise(up)):
            raise UnreadableError((Fault.NOT_A_RUN, format_deck(up)))
    if not _could_be_dealt(sorted(face_down)):
        raise UnreadableError((Fault.TOO_MANY_FACE_DOWN, ", ".join(map(str, face_down))))
    is_longest_first = not _could_be_dealt(face_down) and _could_be_dealt(face_down[::-1])
    return tuple(reversed(tableau) if is_longest_first else tableau)


def _face_down(column: Sequence[ColumnWord]) -> int:
    """A top card is up whatever its mark: some programs turn it in a move of its own."""
    marks = [card.is_marked_down for card in column[:-1]]
    if marks != sorted(marks, reverse=True):
        raise UnreadableError((Fault.NOT_A_RUN, " ".join(card.word for card in column)))
    return sum(marks)


def _could_be_dealt(face_down: Sequence[int]) -> bool:
    """Whether no column has more face-down cards than a deal gives it."""
    return all(count < height for count, height in zip(face_down, HEIGHTS, strict=True))


def _cards(words: Sequence[str]) -> Cards:
    return tuple([BY_CODE[word] for word in words])
