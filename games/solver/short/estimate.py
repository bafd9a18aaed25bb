"""An estimate of the moves that a position still needs, which ranks the beam search's states."""

from typing import NamedTuple

from games.rules.bitboards import (
    COLUMN_COUNT,
    DECK,
    awaited,
    lowest,
    number,
    size,
    suit_of,
    with_twins,
)
from games.solver.jit import inlined
from games.solver.positions import Layout, Numbers, waste_of
from games.solver.short.state import State, fitting_cards
from games.solver.talon import draws_through

MOVE = 100  # the cost of one move


class MoveCosts(NamedTuple):
    """What each of these adds. A *blocker* lies over a lower card of its suit."""

    card: int  # a card that is not on its foundation
    draw: int  # a draw to the end of this pass
    stock: int  # a card in the stock
    waste: int  # a card in the waste
    waste_blocker: int
    waste_gap: int  # a rank by which a waste card is above the lowest one under it
    dealt: int  # a card that is still where it was dealt in a column
    dealt_blocker: int
    dealt_gap: int  # as `waste_gap`
    dealt_depth: int  # a card under one of them
    ready_anchor: int  # an anchor that can move now
    ready_talon: int  # a talon card that fits or can go up
    ready_to_rise: int  # an uncovered card that can go up


# Round numbers, about a move for each play or draw that a trait is likely to cost.
_DRAW_ONE = MoveCosts(
    card=100,
    draw=100,
    stock=60,
    waste=100,
    waste_blocker=60,
    waste_gap=5,
    dealt=70,
    dealt_blocker=60,
    dealt_gap=5,
    dealt_depth=5,
    ready_anchor=-30,
    ready_talon=-10,
    ready_to_rise=-20,
)
MOVE_COSTS = {
    1: _DRAW_ONE,
    3: _DRAW_ONE._replace(stock=120, waste=150, waste_blocker=30, waste_gap=0),
}


@inlined
def weigh_cards(layout: Layout, costs: MoveCosts, penalties: Numbers) -> None:
    """Fill in, by card number, what each card of the columns adds until it first moves."""
    for column in range(COLUMN_COUNT):
        under = 0
        for depth in range(size(layout.columns[column])):
            card = layout.stacks[column, depth + 1]
            penalties[number(card)] = (
                costs.dealt
                + costs.dealt_depth * depth
                + _cost_of_covering(card, under, costs.dealt_blocker, costs.dealt_gap)
            )
            under |= card


@inlined
def waste_penalty(card: int, under: int, costs: MoveCosts) -> int:
    """What `card` adds by lying in the waste, on the cards of `under`."""
    return costs.waste + _cost_of_covering(card, under, costs.waste_blocker, costs.waste_gap)


@inlined
def estimate(layout: Layout, state: State, free: int, costs: MoveCosts) -> int:
    """All but the penalties, which the search keeps count of as it goes."""
    unmoved, foundation, anchors, _, talon_offset, _ = state
    talon, left = unmoved & layout.ordered, DECK & ~foundation
    stock = size(talon) - waste_of(talon_offset)
    due, fits = awaited(foundation), fitting_cards(state, free)
    return (
        costs.card * size(left)
        + costs.draw * draws_through(stock, layout.draw)
        + costs.stock * stock
        + costs.ready_anchor * size(anchors & (fits | due & with_twins(free)))
        + costs.ready_talon * size(talon & (fits | due))
        + costs.ready_to_rise * size(due & free)
    )


@inlined
def _cost_of_covering(card: int, under: int, blocker: int, gap: int) -> int:
    lower = under & card - 1
    if not lower:
        return 0
    ranks = (number(card) >> 2) - (number(lowest(lower)) >> 2)
    return gap * ranks + (blocker if lower & suit_of(card) else 0)
