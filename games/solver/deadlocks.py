"""A relaxation for the last pass: positions in which some card can never move.

In the relaxed game no move makes another impossible: a card that has been in a column stays
available as a host, unless a card lies on it in the starting position. So the best play is to make
every possible move before each draw, and that moves every card that any real line can. The order of
the cards within each pile still counts, and the waste's order loses most games under a limit.
"""

from games.rules.bitboards import (
    FIRST_TWINS,
    KINGS,
    awaited,
    empty_columns,
    fitting,
    highest,
    hosts,
    lowest,
    number,
    outnumbering,
    predecessors,
    twins,
    with_twins,
)
from games.solver.jit import inlined
from games.solver.positions import Layout, Position, placed_cards, waste_of


@inlined
def is_deadlocked(layout: Layout, position: Position, anchors: int) -> bool:
    """`position` must be on the last pass."""
    unmoved, first_foundation, talon_offset = position
    foundation, placed = first_foundation, placed_cards(unmoved, first_foundation)
    in_columns = placed | anchors
    at_hand = in_columns | foundation | unmoved & layout.reserve
    has_room = empty_columns(placed, anchors) > 0

    # The waste and the stock have a bit for each place in `layout.order`.
    stock = 0
    for at in range(len(layout.order)):
        stock |= (layout.order[at] & unmoved != 0) << at
    waste, draws = 0, waste_of(talon_offset)

    while unmoved & layout.obstacles:
        for _ in range(draws):
            waste, stock = waste | lowest(stock), stock & stock - 1
        top = layout.order[number(highest(waste))] if waste else 0
        taken = hosts(placed & ~foundation)
        covered = with_twins(taken) & ~twins(in_columns) | (taken & taken >> 1 & FIRST_TWINS) * 3
        rising = awaited(foundation) & (at_hand | top) & ~covered
        movable = (at_hand | top) & ~predecessors(first_foundation & ~in_columns)
        laid = fitting(outnumbering(in_columns, taken), has_room) & movable
        going = (rising | laid | at_hand & layout.bottom_kings) & unmoved
        draws = 0
        if not going | rising | laid & ~in_columns:
            if not stock:
                return True
            draws = layout.draw
        foundation, in_columns, unmoved = foundation | rising, in_columns | laid, unmoved ^ going
        has_room |= rising & KINGS != 0
        if going & top:
            waste, at_hand = waste ^ highest(waste), at_hand | top
        going &= ~(layout.ordered | layout.reserve | layout.bottom_kings)
        while going:
            turned = layout.beneath[number(lowest(going))]
            at_hand, in_columns, going = at_hand | turned, in_columns | turned, going & going - 1
            has_room |= turned == 0
    return False
