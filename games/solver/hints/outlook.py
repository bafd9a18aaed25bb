"""What the known cards allow, in a few operations on sets.

A card *can move* if a column or its foundation takes it now, and *could move* if one would after
a few plays from the talon. It is *free* if any chain of plays of known cards leads to its move.
These are optimistic estimates: one card may be counted in two chains at once.
"""

from typing import NamedTuple

from games.rules.bitboards import (
    DECK,
    awaited,
    empty_columns,
    fitting,
    fitting_on,
    hosts,
    open_types,
    successors,
    top_cards,
    with_twins,
)
from games.solver.hints.state import RolloutState
from games.solver.jit import inlined

_LONGEST_CHAIN = 4


class Outlook(NamedTuple):
    is_open: int  # the types that have an uncovered card
    empty_columns: int
    fits: int  # the cards that a column takes now
    due: int  # those that a foundation takes now
    could_fit: int
    could_rise: int
    talon: int  # the cards known to be in it


@inlined
def outlook_of(state: RolloutState) -> Outlook:
    up, anchors = state.up, state.anchors
    talon = DECK & ~(state.foundation | up | state.hidden)
    is_open = open_types(up & ~anchors, anchors)
    # The column whose card is yet to be turned up only seems empty.
    empty = empty_columns(up, anchors) - (state.pending > 0)
    fits, due = fitting(is_open, empty > 0), awaited(state.foundation)
    could_fit, could_rise = fits, due
    for _ in range(_LONGEST_CHAIN):
        could_fit |= fitting_on(could_fit & (talon | top_cards(state.foundation)))
        could_rise |= successors(could_rise & (talon | up))
    return Outlook(is_open, empty, fits, due, could_fit, could_rise, talon)


@inlined
def free_cards(state: RolloutState, outlook: Outlook, talon: int) -> tuple[int, int]:
    """The cards free to go to a column, and to a foundation, with the help of `talon`."""
    up, anchors, spare = state.up, state.anchors, talon | top_cards(state.foundation)
    uncovered, fits, due, before = up & outlook.is_open, outlook.fits, outlook.due, -1
    while before != fits + due:
        before = fits + due
        raised = due & (talon | uncovered)
        uncovered |= up & with_twins(hosts(raised & up & ~anchors))
        fits |= fitting(uncovered | fits & spare, anchors & ~state.covers & (fits | raised) != 0)
        due |= successors(due & (talon | uncovered))
    return fits, due & (uncovered | ~up)


@inlined
def awaited_hosts(cards: int, talon: int) -> int:
    """The hosts of `cards`, and in turn the hosts of those that are in the talon."""
    wanted = with_twins(hosts(cards))
    for _ in range(_LONGEST_CHAIN):
        wanted |= with_twins(hosts(wanted & talon))
    return wanted


@inlined
def above(cards: int) -> int:
    """Every card that has one of `cards` lower in its suit."""
    cards = successors(cards)
    cards |= successors(cards)
    # Two ranks up, a suit is back at the same bit of its rank.
    cards |= cards << 8
    cards |= cards << 16
    return (cards | cards << 32) & DECK
