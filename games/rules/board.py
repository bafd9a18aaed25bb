"""The cards on the table, the deal that puts them there, and the rules that they are played by."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from operator import itemgetter
from typing import NamedTuple, TypedDict

from games.rules.cards import (
    ALL_CARDS,
    KING,
    SUIT_NUMBER,
    Card,
    Cards,
    codes,
    pack,
    unpack,
    whole_deck,
)
from games.rules.errors import Fault, UnreadableError, quoted
from games.rules.piles import COLUMN_NUMBER, COLUMNS, FOUNDATION_NUMBER, FOUNDATION_OF, Pile

DRAWS = (1, 3)
PASSES = (1, 2, 3)
VEGAS_PASSES = {1: 1, 3: 3}  # for each draw

# `_TARGETS` is the column that each dealt card goes to. `_PLACES` lists the deck's indexes column
# by column, and then the stock's from its bottom.
_TARGETS = [column for row in range(len(COLUMNS)) for column in range(row, len(COLUMNS))]
_DEALT = len(_TARGETS)
_PLACES = [*sorted(range(_DEALT), key=_TARGETS.__getitem__), *range(len(ALL_CARDS))[_DEALT:][::-1]]
_TO_COLUMNS = itemgetter(*_PLACES)
_TO_ROWS = itemgetter(*map(_PLACES.index, range(len(ALL_CARDS))))
_COLUMN_ENDS = [(sum(range(n + 1)), sum(range(n + 1)) + n) for n in range(len(COLUMNS))]


class Scoring(StrEnum):
    NONE = "none"
    STANDARD = "standard"
    VEGAS = "vegas"


@dataclass(frozen=True, slots=True)
class Rules:
    """What is fixed for one game. Raises `ValueError` for a game that does not exist.

    `passes` limits the passes through the stock; None is no limit. Vegas sets its own.
    """

    draw: int = 1
    passes: int | None = None
    scoring: Scoring = Scoring.NONE

    def __post_init__(self) -> None:
        if self.draw not in DRAWS:
            raise ValueError(f"draw must be 1 or 3, not {self.draw!r}")
        if self.passes is not None and self.passes not in PASSES:
            raise ValueError(f"passes must be 1, 2, 3 or None, not {self.passes!r}")
        if not isinstance(self.scoring, Scoring):
            object.__setattr__(self, "scoring", Scoring(self.scoring))
        if self.scoring is Scoring.VEGAS:
            passes = VEGAS_PASSES[self.draw]
            if self.passes not in (None, passes):
                raise ValueError(f"passes must be {passes} in Vegas with draw {self.draw}")
            object.__setattr__(self, "passes", passes)

    @property
    def counts_turn_overs(self) -> bool:
        """Whether what a turn-over may do or costs depends on how many came before it."""
        return self.passes is not None or (self.scoring is Scoring.STANDARD and self.draw == 3)


class Column(NamedTuple):
    down: Cards
    up: Cards


@dataclass(frozen=True, slots=True)
class Board:
    """Where every card lies, hidden ones included. Every pile runs bottom to top.

    So `stock[-1]` is drawn next. `foundations` holds a height for each suit, in the order CDHS.

    `turn_overs` stays 0 unless `Rules.counts_turn_overs`. So in other games a whole pass
    through the stock leads back to an equal board.
    """

    stock: Cards
    waste: Cards
    foundations: tuple[int, ...]
    tableau: tuple[Column, ...]
    turn_overs: int = 0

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
        """`stock|waste|heights|down:up|…`, and `|turn_overs` if there are any.

        It has at most 140 characters. Stored games depend on it.
        """
        columns = [f"{pack(down)}:{pack(up)}" for down, up in self.tableau]
        heights = "".join([f"{height:x}" for height in self.foundations])
        text = "|".join([pack(self.stock), pack(self.waste), heights, *columns])
        return f"{text}|{self.turn_overs}" if self.turn_overs else text

    @classmethod
    def from_text(cls, text: str) -> "Board":
        """The inverse of `to_text`. It checks the form, not that the position can arise."""
        try:
            stock, waste, heights, *columns = text.split("|")
            turn_overs = int(columns.pop()) if columns and columns[-1].isdecimal() else 0
            halves = [column.split(":") for column in columns]
            board = cls(
                unpack(stock),
                unpack(waste),
                tuple([int(height, 16) for height in heights]),
                tuple([Column(unpack(down), unpack(up)) for down, up in halves]),
                turn_overs,
            )
        except (KeyError, ValueError):
            raise UnreadableError((Fault.NOT_A_BOARD, quoted(text))) from None
        if len(heights) != len(SUIT_NUMBER) or len(columns) != len(COLUMNS):
            raise UnreadableError((Fault.NOT_A_BOARD, quoted(text)))
        return board


def turn_overs_left(board: Board, rules: Rules) -> int | None:
    """How many more times the waste may be turned over; None with no limit."""
    return None if rules.passes is None else max(0, rules.passes - 1 - board.turn_overs)


def deal(deck: Sequence[Card]) -> Board:
    """Lay a deck out row by row; card 29 is the first one drawn.

    Raises `UnreadableError` unless the deck holds each card once.
    """
    return deal_by_columns(_TO_COLUMNS(whole_deck(deck)))


def deal_by_columns(deck: Cards) -> Board:
    """Lay out each column in turn, and then the stock, all from the bottom. Nothing is checked."""
    tableau = [Column(deck[bottom:top], (deck[top],)) for bottom, top in _COLUMN_ENDS]
    return Board(deck[_DEALT:], (), (0, 0, 0, 0), tuple(tableau))


def deck_of_deal(board: Board) -> Cards:
    """The inverse of `deal`, for a board on which at most draws have been made."""
    cards: Cards = ()
    for down, up in board.tableau:
        cards += down + up
    return tuple(_TO_ROWS(cards + board.talon[::-1]))


class VisibleColumn(TypedDict):
    down: int
    up: list[str]


class VisibleBoard(TypedDict):
    stock: int
    waste: list[str]
    foundations: dict[str, list[str]]
    tableau: list[VisibleColumn]


def is_stock_secret(board: Board, rules: Rules) -> bool:
    """Whether the stock's order must be treated like the face-down cards.

    With no limit anyone may look through the stock for free. With one, only a first pass shows it.
    """
    return rules.passes is not None and not board.turn_overs and bool(board.stock)


def visible(board: Board) -> VisibleBoard:
    """The board as plain data, with counts in place of hidden cards. Every response uses this."""
    return {
        "stock": len(board.stock),
        "waste": codes(board.waste),
        "foundations": {
            suit.value: codes(board.face_up(pile)) for suit, pile in FOUNDATION_OF.items()
        },
        "tableau": [{"down": len(down), "up": codes(up)} for down, up in board.tableau],
    }
