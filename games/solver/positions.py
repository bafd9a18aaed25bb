"""A board as the search sees it: what never changes (`Layout`) and what does (`Position`)."""

from enum import IntFlag, auto
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.rules import Board, Rules
from games.rules.bitboards import (
    BIT,
    COLUMN_COUNT,
    DECK,
    KINGS,
    number,
    set_of,
    size,
)
from games.rules.piles import FOUNDATIONS
from games.solver.jit import inlined

Numbers = NDArray[np.int64]


class Pruning(IntFlag):
    """The rules that cut the search down. Each can be switched off to check the others."""

    SAFE_ANCHORS = auto()
    SAFE_TALON = auto()
    SUPPORT_ON_DEMAND = auto()
    RAISE_LOOSE = auto()
    RAISE_BEFORE_PLACING = auto()
    BETTER_WASTE = auto()
    EASIER_GAMES = auto()


ALL_PRUNING = ~Pruning(0)


class Position(NamedTuple):
    unmoved: int  # face-down cards, anchors, the talon and the reserve
    foundation: int
    waste: int  # how many cards of the talon are in the waste


class Layout(NamedTuple):
    """The cards that have not moved yet, in their order.

    The *reserve* is the part of the stock and waste that can be played at any time: all of it
    in draw one. The *talon* is the rest.
    """

    columns: Numbers  # each column's face-down cards and anchor, as a set
    stacks: Numbers  # [column, n] is its card number n from the bottom; [column, 0] is empty
    beneath: Numbers  # by card number: the face-down card under it, if any
    order: Numbers  # the talon's cards, waste first
    earlier: Numbers  # by card number: the talon's cards that come before it
    reserve: int
    bottom_kings: int
    obstacles: int  # once these have moved, every card can go up in order of rank
    draw: int
    pruning: int


def lay_out(board: Board, rules: Rules, pruning: Pruning, kept: int) -> tuple[Layout, Position]:
    """`board`, with the first `kept` cards of its waste and stock as the talon."""
    stacks = np.zeros((COLUMN_COUNT, len(BIT) + 1), np.int64)
    beneath, earlier = np.zeros((2, len(BIT)), np.int64)
    for column, (down, up) in enumerate(board.tableau):
        below = 0
        for height, card in enumerate(map(BIT.__getitem__, down + up[:1]), 1):
            beneath[card.bit_length() - 1] = below
            stacks[column, height] = below = card
    order, talon = [BIT[card] for card in board.talon[:kept]], 0
    for card in order:
        earlier[card.bit_length() - 1] = talon
        talon |= card
    columns, reserve = stacks.sum(axis=1), set_of(board.talon[kept:])
    dealt, bottoms = sum(columns.tolist()), sum(stacks[:, 1].tolist())
    piles = columns, stacks, beneath, np.array(order, np.int64), earlier
    obstacles = dealt & ~bottoms | talon
    layout = Layout(*piles, reserve, bottoms & KINGS, obstacles, rules.draw, int(pruning))
    foundation = set_of(card for pile in FOUNDATIONS for card in board.face_up(pile))
    return layout, Position(dealt | talon | reserve, foundation, min(len(board.waste), len(order)))


@inlined
def anchors_of(layout: Layout, unmoved: int) -> int:
    anchors = 0
    for column in range(COLUMN_COUNT):
        anchors |= layout.stacks[column, size(unmoved & layout.columns[column])]
    return anchors


@inlined
def anchors_after(layout: Layout, anchors: int, card: int) -> int:
    """The anchors once `card` has moved, whether it was one of them or not."""
    return int(anchors ^ card | layout.beneath[number(card)]) if card & anchors else anchors


@inlined
def placed_cards(unmoved: int, foundation: int) -> int:
    return DECK & ~(unmoved | foundation)
