"""The moves of the search.

A *macro move* sends an anchor or a talon card to a column or a foundation, or raises a placed card.
Other moves are only *support*: playing a reserve card, or bringing a card down from a foundation.
Support can always wait until a macro move needs it, since nothing else can take the card away and
its place in a column stays free. So each macro move comes with just the support that it needs, in
every way that this can be had, and support is never tried for its own sake.
"""

from typing import NamedTuple

from games.rules.bitboards import (
    FIRST_TWINS,
    awaited,
    empty_columns,
    fitting,
    fitting_on,
    highest,
    hosts,
    lowest,
    open_types,
    outnumbering,
    predecessors,
    safe,
    size,
    suit_of,
    top_cards,
    twins,
    unbroken,
    with_twins,
)
from games.solver.jit import inlined
from games.solver.positions import (
    Layout,
    Numbers,
    Position,
    Pruning,
    anchors_after,
    placed_cards,
)
from games.solver.talon import offer_of, offset_after

# A list of macro moves is an array with these columns: the card, and the position that results.
CARD_MOVED, UNMOVED, FOUNDATION, TALON_OFFSET = range(4)
MOST_MACROS = 1024
# Rows past the list hold the choices of support still to try: at most one for each card.
MACROS_SHAPE = (MOST_MACROS + 1 + 52, 4)

SAFE_ANCHORS = int(Pruning.SAFE_ANCHORS)
SAFE_TALON = int(Pruning.SAFE_TALON)
SUPPORT_ON_DEMAND = int(Pruning.SUPPORT_ON_DEMAND)
RAISE_BEFORE_PLACING = int(Pruning.RAISE_BEFORE_PLACING)
# A loose card may be raised unasked only if it comes down again on demand.
RAISE_LOOSE = int(Pruning.RAISE_LOOSE | Pruning.SUPPORT_ON_DEMAND)


class Survey(NamedTuple):
    """What follows from a position, worked out once for all its macro moves."""

    anchors: int
    placed: int
    uncovered: int  # face-up cards that are uncovered, or can be by a hop
    fitting: int  # cards for which a column has a place now
    spare: int  # reserve and foundation cards that might be brought to a column


@inlined
def list_macros(layout: Layout, position: Position, anchors: int, macros: Numbers) -> int:
    """Fill `macros` and count them. A count over `MOST_MACROS` means that some are left out.

    The most promising come last.
    """
    unmoved, foundation, _ = position
    survey = _survey(layout, position, anchors)
    offer = offer_of(layout, position)
    playable = offer.playable
    reserve, is_due = unmoved & layout.reserve, awaited(foundation)

    to_raise = awaited(unbroken(foundation | reserve))
    to_raise &= playable | survey.uncovered | twins(survey.spare) & (survey.placed | anchors)
    to_place = (playable | anchors) & (survey.fitting | fitting_on(survey.spare))
    if layout.pruning & RAISE_BEFORE_PLACING:
        # A card that can go up may still come down later, to the place that it would take now.
        to_place &= ~(is_due & (playable | survey.uncovered))
    if not layout.pruning & SUPPORT_ON_DEMAND:
        to_place |= top_cards(foundation) & survey.fitting

    # Raising a safe card never loses a win (Blake and Gent), so it is the only macro move.
    forced = anchors & survey.uncovered & safe(foundation) if layout.pruning & SAFE_ANCHORS else 0
    if layout.pruning & SAFE_TALON:
        forced |= offer.forced
    if forced:
        to_raise, to_place = lowest(forced), 0

    count = 0
    while to_raise or to_place:
        card = highest(to_raise or to_place)
        talon_offset = (
            offset_after(layout, position, offer, card)
            if card & playable
            else position.talon_offset
        )
        if to_raise:
            to_raise ^= card
            going_up = suit_of(card) & (2 * card - 1)
            after = Position(unmoved & ~going_up, foundation | going_up, talon_offset)
        else:
            to_place ^= card
            after = Position(unmoved & ~card, foundation & ~card, talon_offset)
        count = _add_supported(survey, card, after, macros, count)
    return count


@inlined
def settle(layout: Layout, anchors: int, macros: Numbers, row: int) -> Position:
    """The position after a macro move, once the cards that lose nothing by it have gone up."""
    unmoved, foundation = macros[row, UNMOVED], macros[row, FOUNDATION]
    anchors = anchors_after(layout, anchors, macros[row, CARD_MOVED])
    # A king with nothing beneath it is no different from one that was put there.
    unmoved &= ~(anchors & layout.bottom_kings)
    anchors &= unmoved
    while True:
        rising = 0
        if layout.pruning & RAISE_LOOSE == RAISE_LOOSE:
            # A loose card, one that is placed and can go up, can come straight back as support.
            placed = placed_cards(unmoved, foundation)
            rising = awaited(foundation) & placed & open_types(placed, anchors)
        if layout.pruning & SAFE_TALON and unmoved & layout.reserve:
            rising |= safe(foundation) & unmoved & layout.reserve
        if not rising:
            return Position(unmoved, foundation, macros[row, TALON_OFFSET])
        # One twin at a time: the other may have to take over its run.
        rising &= ~((rising & FIRST_TWINS) << 1)
        unmoved &= ~rising
        foundation |= rising


@inlined
def _survey(layout: Layout, position: Position, anchors: int) -> Survey:
    unmoved, foundation, _ = position
    placed = placed_cards(unmoved, foundation)
    is_open = open_types(placed, anchors)
    fits = fitting(is_open, empty_columns(placed, anchors) > 0)
    spare = 0
    while layout.pruning & SUPPORT_ON_DEMAND:
        can_leave = unmoved & layout.reserve | foundation & ~predecessors(foundation & ~spare)
        grown = can_leave & (fits | fitting_on(spare))
        if grown == spare:
            break
        spare = grown
    return Survey(anchors, placed, is_open & (placed | anchors), fits, spare)


@inlined
def _add_supported(survey: Survey, card: int, after: Position, macros: Numbers, count: int) -> int:
    """List the move of `card` once for each choice of support that gives every card a host."""
    unmoved, foundation, talon_offset = after
    # The support comes first, so a card that goes up still needs its host, and its column is
    # not free yet. It cannot be a host itself, though.
    leaving, anchors = card & survey.placed, survey.anchors & ~card
    columns_held = size(survey.anchors)
    choices = first_choice = MOST_MACROS + 1
    while count <= MOST_MACROS:
        placed = placed_cards(unmoved, foundation)
        lacking = outnumbering(hosts(placed | leaving), placed | anchors)
        wanted = with_twins(lowest(lacking)) & survey.spare & (unmoved | foundation)
        if wanted:
            host = highest(wanted)
            if wanted != host:
                other = _bring(wanted ^ host, unmoved, foundation)
                macros[choices, UNMOVED], macros[choices, FOUNDATION] = other
                choices += 1
            unmoved, foundation = _bring(host, unmoved, foundation)
            continue
        if not lacking and empty_columns(placed | leaving, 0) >= columns_held:
            macros[count, CARD_MOVED], macros[count, TALON_OFFSET] = card, talon_offset
            macros[count, UNMOVED], macros[count, FOUNDATION] = unmoved, foundation
            count += 1
        if choices == first_choice:
            break
        choices -= 1
        unmoved, foundation = macros[choices, UNMOVED], macros[choices, FOUNDATION]
    return count


@inlined
def _bring(card: int, unmoved: int, foundation: int) -> tuple[int, int]:
    """Place a spare card. From a foundation, the cards on top of it come down too."""
    return unmoved & ~card, foundation & ~(suit_of(card) & -card)
