"""How hard a deal is: how often greedy play wins it.

Greedy play taps a useful card in sight, any one of them with the same chance, and draws when there
is none. It never plans through the stock, splits a run or brings a card down.
"""

from itertools import pairwise

import numpy as np

from games.rules import Board, Rules
from games.rules.bitboards import (
    BIT,
    COLUMN_COUNT,
    DECK,
    KINGS,
    awaited,
    fitting,
    highest,
    lowest,
    number,
    size,
)
from games.solver.jit import compiled, inlined, next_random
from games.solver.positions import Numbers

ROLLOUTS = 100
# Wins of `ROLLOUTS`. The gaps keep the bands apart, though the count is only a sample.
BANDS = {"easy": range(75, 101), "medium": range(20, 56), "hard": range(3)}


def grade(board: Board, rules: Rules) -> str | None:
    """`easy`, `medium` or `hard`, or None between the bands. A `hard` deal may be a lost one."""
    wins = greedy_wins(board, rules)
    return next((name for name, band in BANDS.items() if wins in band), None)


def greedy_wins(board: Board, rules: Rules, seed: int = 0) -> int:
    """How many of `ROLLOUTS` games greedy play wins. The same arguments give the same count.

    Raises `ValueError` for a board that is not as it was dealt.
    """
    columns = [down + up for down, up in board.tableau]
    shape = [(len(down), len(up)) for down, up in board.tableau]
    cards = sorted(card for pile in (board.stock, *columns) for card in pile)
    if shape != [(depth, 1) for depth in range(COLUMN_COUNT)] or cards != sorted(BIT):
        raise ValueError("only an opening board can be graded")
    beneath = np.zeros(len(BIT), np.int64)
    for lower, upper in (pair for column in columns for pair in pairwise(column)):
        beneath[BIT[upper].bit_length() - 1] = BIT[lower]
    tops = np.array([BIT[column[-1]] for column in columns])
    order = np.array([BIT[card] for card in board.talon])
    # Each game uses up its own copy of the columns.
    tops, beneath = np.tile(tops, (ROLLOUTS, 1)), np.tile(beneath, (ROLLOUTS, 1))
    return _count_wins(tops, tops.copy(), beneath, order, rules.draw, seed)


@compiled
def _count_wins(
    tops: Numbers, anchors: Numbers, beneath: Numbers, order: Numbers, draw: int, seed: int
) -> int:
    wins = 0
    for game in range(ROLLOUTS):
        won, seed = _play_greedily(tops[game], anchors[game], beneath[game], order, draw, seed)
        wins += won
    return wins


@inlined
def _play_greedily(
    tops: Numbers, anchors: Numbers, beneath: Numbers, order: Numbers, draw: int, seed: int
) -> tuple[bool, int]:
    """Whether one game is won, and the next seed.

    A column is its top card, its deepest face-up card (the anchor) and the chain through
    `beneath`. The talon and the waste hold a bit for each place in `order`.
    """
    talon, waste, foundation = (1 << len(order)) - 1, 0, 0
    idle_turn_overs = 0
    while foundation != DECK and idle_turn_overs < 2:
        shown = order[number(highest(waste))] if waste else 0
        uncovered = movable = shown
        fits = 0
        for column in range(COLUMN_COUNT):
            anchor = anchors[column]
            uncovered |= tops[column]
            fits |= _takes(tops[column])
            movable |= anchor if anchor & KINGS and beneath[number(anchor)] else anchor & ~KINGS
        raisable = uncovered & awaited(foundation)
        useful = raisable | movable & fits
        if not useful:
            if waste == talon:
                waste, idle_turn_overs = 0, idle_turn_overs + 1
            else:
                for _ in range(draw):
                    waste |= lowest(talon & ~waste)
            continue

        seed, bits = next_random(seed)
        for _ in range(bits % size(useful)):
            useful &= useful - 1
        card, idle_turn_overs = lowest(useful), 0
        if card == shown:
            talon, waste = talon ^ highest(waste), waste ^ highest(waste)
        foundation |= card & raisable
        _tap(card, card & raisable != 0, tops, anchors, beneath)
    return foundation == DECK, seed


@inlined
def _tap(card: int, rises: bool, tops: Numbers, anchors: Numbers, beneath: Numbers) -> None:
    """Take `card` and its run from their column, if any, to the leftmost one that fits."""
    run_top, below, source = card, beneath[number(card)], -1
    for column in range(COLUMN_COUNT):
        if card in (tops[column], anchors[column]):
            run_top, source = tops[column], column
    if not rises:
        target = 0
        while not card & _takes(tops[target]):
            target += 1
        beneath[number(card)], tops[target] = tops[target], run_top
        anchors[target] = anchors[target] or card
    if source >= 0:
        tops[source] = below
        if card == anchors[source]:
            anchors[source] = below


@inlined
def _takes(top: int) -> int:
    return fitting(top, top == 0)
