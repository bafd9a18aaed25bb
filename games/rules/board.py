"""The cards on the table, and the deal that puts them there."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from games.rules.cards import ALL_CARDS, KING, SUIT_NUMBER, Card, Cards, pack, unpack
from games.rules.decks import whole_deck
from games.rules.errors import Fault, UnreadableError, quoted
from games.rules.piles import COLUMN_NUMBER, COLUMNS, FOUNDATION_NUMBER, Pile

DRAWS = (1, 3)


@dataclass(frozen=True, slots=True)
class Rules:
    """What is fixed for one game: how many cards a draw turns."""

    draw: int = 1

    def __post_init__(self) -> None:
        if self.draw not in DRAWS:
            raise ValueError(f"draw must be 1 or 3, not {self.draw!r}")


class Column(NamedTuple):
    down: Cards
    up: Cards


@dataclass(frozen=True, slots=True)
class Board:
    """A position, hidden cards included. Every pile runs bottom to top.

    So `stock[-1]` is drawn next. `foundations` holds a height for each suit, in the order CDHS.
    """

    stock: Cards
    waste: Cards
    foundations: tuple[int, ...]
    tableau: tuple[Column, ...]

    @property
    def is_won(self) -> bool:
        return self.collected == len(ALL_CARDS)

    @property
    def collected(self) -> int:
        """How many cards are on the foundations."""
        return sum(self.foundations)

    @property
    def face_down(self) -> int:
        """How many cards are face down in the columns."""
        return sum(len(column.down) for column in self.tableau)

    @property
    def talon(self) -> Cards:
        """The waste and the stock together, in the order in which a whole pass draws them."""
        return self.waste + self.stock[::-1]

    def face_up(self, pile: Pile) -> Cards:
        """The cards that show in `pile`."""
        if pile in COLUMN_NUMBER:
            return self.tableau[COLUMN_NUMBER[pile]].up
        if pile in FOUNDATION_NUMBER:
            suit = FOUNDATION_NUMBER[pile]
            return ALL_CARDS[suit * KING : suit * KING + self.foundations[suit]]
        return self.waste if pile is Pile.WASTE else ()

    def is_next(self, card: Card) -> bool:
        """Whether `card` is the one that its foundation waits for."""
        return self.foundations[SUIT_NUMBER[card.suit]] + 1 == card.rank

    def to_text(self) -> str:
        """`stock|waste|heights|down:up|…`, at most 140 characters. Stored games depend on it."""
        columns = [f"{pack(down)}:{pack(up)}" for down, up in self.tableau]
        heights = "".join([f"{height:x}" for height in self.foundations])
        return "|".join([pack(self.stock), pack(self.waste), heights, *columns])

    @classmethod
    def from_text(cls, text: str) -> "Board":
        """The inverse of `to_text`. It checks the form, not that the position can arise."""
        try:
            stock, waste, heights, *columns = text.split("|")
            halves = [column.split(":") for column in columns]
            board = cls(
                unpack(stock),
                unpack(waste),
                tuple([int(height, 16) for height in heights]),
                tuple([Column(unpack(down), unpack(up)) for down, up in halves]),
            )
        except (KeyError, ValueError):
            raise UnreadableError((Fault.NOT_A_BOARD, quoted(text))) from None
        if len(heights) != len(SUIT_NUMBER) or len(columns) != len(COLUMNS):
            raise UnreadableError((Fault.NOT_A_BOARD, quoted(text)))
        return board


def deal(deck: Sequence[Card]) -> Board:
    """Lay a deck out row by row; card 29 is the first one drawn.

    Raises `UnreadableError` unless the deck holds each card once.
    """
    cards = iter(whole_deck(deck))
    columns: list[list[Card]] = [[] for _ in COLUMNS]
    for row in range(len(columns)):
        for column in columns[row:]:
            column.append(next(cards))
    return Board(
        stock=tuple(cards)[::-1],
        waste=(),
        foundations=(0, 0, 0, 0),
        tableau=tuple(Column(tuple(column[:-1]), (column[-1],)) for column in columns),
    )
