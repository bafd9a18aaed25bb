"""A board as the searches see it: what never changes (`Layout`) and what does (`Position`)."""

from enum import IntFlag, auto
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.rules import Board, Rules, turn_overs_left
from games.rules.bitboards import BIT, COLUMN_COUNT, DECK, KINGS, SUIT_SETS, number, size
from games.solver.jit import inlined

Numbers = NDArray[np.int64]


class Pruning(IntFlag):
    """The rules that make the search smaller. Each can be switched off, for testing."""

    SAFE_ANCHORS = auto()
    SAFE_TALON = auto()
    SUPPORT_ON_DEMAND = auto()
    RAISE_LOOSE = auto()
    RAISE_BEFORE_PLACING = auto()
    BETTER_WASTE = auto()
    EASIER_GAMES = auto()
    DEADLOCKS = auto()


ALL_PRUNING = ~Pruning(0)

# The *talon offset* is how far the stock has been drawn: the ordered cards in the waste, plus
# `PASS` for each turn-over that counts against a limit.
PASS = 64


class Position(NamedTuple):
    unmoved: int  # face-down cards, anchors and the talon
    foundation: int
    talon_offset: int


class Layout(NamedTuple):
    """The cards that have not moved yet, in their order.

    The talon has two parts. The *reserve* can be played at any time, as all of it can in draw one
    with no limit. The *ordered* cards are reached by drawing.
    """

    columns: Numbers  # each column's face-down cards and anchor, as a set
    stacks: Numbers  # [column, n] is its card number n from the bottom; [column, 0] is empty
    beneath: Numbers  # by card number: the face-down card under it, if any
    order: Numbers  # the ordered cards, waste first
    earlier: Numbers  # by card number: the ordered cards that come before it
    ordered: int
    reserve: int
    bottom_kings: int
    obstacles: int  # once these have moved, every card can go up in order of rank
    draw: int
    passes: int  # those left, with the present one; 0 is no limit
    pruning: int


def lay_out(board: Board, rules: Rules, pruning: Pruning, kept: int) -> tuple[Layout, Position]:
    """`board`, with the first `kept` cards of its talon in order and the others as the reserve."""
    stacks = np.zeros((COLUMN_COUNT, len(BIT) + 1), np.int64)
    beneath, earlier = np.zeros((2, len(BIT)), np.int64)
    for column, (down, up) in enumerate(board.tableau):
        below = 0
        for height, card in enumerate(map(BIT.__getitem__, down + up[:1]), 1):
            beneath[card.bit_length() - 1] = below
            stacks[column, height] = below = card
    talon = [BIT[card] for card in board.talon]
    order, ordered = talon[:kept], 0
    for card in order:
        earlier[card.bit_length() - 1] = ordered
        ordered |= card
    columns, reserve = stacks.sum(axis=1), sum(talon[kept:])
    dealt, bottoms = sum(columns.tolist()), sum(stacks[:, 1].tolist())
    turn_overs = turn_overs_left(board, rules)
    passes = 0 if turn_overs is None else turn_overs + 1
    piles = columns, stacks, beneath, np.array(order, np.int64), earlier
    sets = ordered, reserve, bottoms & KINGS, dealt & ~bottoms | ordered
    layout = Layout(*piles, *sets, rules.draw, passes, int(pruning))
    heights = zip(SUIT_SETS, board.foundations, strict=True)
    foundation = sum([suit & (1 << 4 * height) - 1 for suit, height in heights])
    return layout, Position(
        dealt | ordered | reserve, foundation, min(len(board.waste), len(order))
    )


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


@inlined
def waste_of(talon_offset: int) -> int:
    return talon_offset & PASS - 1


@inlined
def can_turn_over(layout: Layout, talon_offset: int) -> bool:
    return layout.passes == 0 or talon_offset < (layout.passes - 1) * PASS
