"""How promising a state looks, just before a card is turned up. It knows no face-down card."""

from typing import NamedTuple

from games.rules.bitboards import (
    DECK,
    KINGS,
    awaited,
    empty_columns,
    fitting,
    guests,
    hosts,
    lowest,
    number,
    open_types,
    size,
    successors,
    twins,
    with_twins,
)
from games.solver.hints.state import (
    TALON_PLACE,
    RolloutState,
    drawable_from,
    every_third,
)
from games.solver.jit import inlined
from games.solver.positions import Numbers

_ACES_AND_TWOS = 0xFF
_TENS_AND_UP = 0xFFFF << 36
_LONGEST_CHAIN = 4


class Weights(NamedTuple):
    """What each of these is worth. A talon card is *wanted* if it fits or can go up now."""

    depth: int  # a face-down card under the card that moves
    play: int  # a play on the way
    foundation: int  # a card on the foundations
    open_card: int  # a card of a type that is uncovered
    bare_anchor: int  # a column that one move could empty
    king_cover: int  # a king on a face-down card
    near_cover: int  # a cover that can move now, or after one more play
    stranded_cover: int  # a cover whose hosts are both covered or raised
    hidden_host: int  # a face-down host of a cover
    welcome: int  # a face-down card that could move on, with help from the talon
    talon: int  # a card in the talon
    low: int  # one that is an ace or a two
    high: int  # one that is a ten or higher
    spare: int  # one whose twin is face up already
    # With draw three only:
    out_of_reach: int  # a card that could go up, but drawing does not reach it
    every_pass: int  # a wanted card that every pass shows
    behind_first: int  # a card that playing the first wanted card in reach would regroup
    behind_second: int  # likewise for the second
    freed: int  # a wanted card that playing the first would bring within reach


# Fitted by self-play on random deals. `benchmarks/weights.py` measures them, and refines them.
WEIGHTS = {
    1: Weights(248, -24, 143, 116, 399, 104, 38, -336, 181, 318, 257, 67, 23, -38, 0, 0, 0, 0, 0),
    3: Weights(
        242, -67, 141, 78, 213, 235, 130, -43, 58, 256, 12, -133, -88, -59, -38, 175, 120, 40, 172
    ),
}


@inlined
def evaluate(
    state: RolloutState,
    depth: int,
    plays: int,
    hidden: int,
    places: Numbers,
    draw: int,
    weights: Weights,
) -> int:
    """The worth of `state`, reached by `plays` and then by moving a card off `depth` others."""
    foundation, up, anchors, covers, _, drawable = state
    talon, due = DECK & ~(foundation | up | hidden), awaited(foundation)
    is_open = open_types(up & ~anchors, anchors)
    # The column whose card is yet to be turned up only seems empty.
    fits = fitting(is_open, empty_columns(up, anchors) > (depth > 0))
    near = guests(drawable & fits) | successors(due & (drawable | up & is_open))
    could_fit, could_rise = fits, due
    for _ in range(_LONGEST_CHAIN):
        could_fit |= guests(could_fit & talon)
        could_rise |= successors(could_rise & (talon | up))
    worth = (
        weights.depth * depth
        + weights.play * plays
        + weights.foundation * size(foundation)
        + weights.open_card * size(is_open)
        + weights.bare_anchor * size(anchors & ~covers)
        + weights.king_cover * size(covers & KINGS)
        + weights.near_cover * size(covers & (fits | due | near))
        + weights.stranded_cover * size(covers & ~KINGS & ~guests(talon | hidden | is_open))
        + weights.hidden_host * size(hidden & hosts(with_twins(covers)))
        + weights.welcome * size(hidden & (could_fit | could_rise))
        + weights.talon * size(talon)
        + weights.low * size(talon & _ACES_AND_TWOS)
        + weights.high * size(talon & _TENS_AND_UP)
        + weights.spare * size(talon & twins(up))
    )
    if draw > 1:
        worth += weights.out_of_reach * size(talon & ~drawable & due)
        worth += _leverage(state, fits | due, places, weights)
    return worth


@inlined
def _leverage(state: RolloutState, wanted: int, places: Numbers, weights: Weights) -> int:
    """A wanted card is worth keeping in the talon: playing it later brings others within reach."""
    in_reach, cards = 0, state.drawable & wanted
    if not cards:
        return 0
    while cards:
        in_reach |= places[TALON_PLACE, number(lowest(cards))]
        cards &= cards - 1
    first, second = lowest(in_reach), lowest(in_reach & in_reach - 1)
    regrouped = drawable_from(state.talon ^ first, state.talon & first - 1, places)
    return (
        weights.every_pass * size(wanted & every_third(state.talon, places))
        + weights.behind_first * size(state.talon & -first)
        + weights.behind_second * size(state.talon & -second)
        + weights.freed * size(wanted & regrouped & ~state.drawable)
    )
