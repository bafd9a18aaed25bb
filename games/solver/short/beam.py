"""A beam search for a short win.

Each layer is one play further on, with the safe cards sent up after it. Only the states with the
lowest sum of moves made and moves estimated go on to the next. So its time and memory are fixed
by its width, and it may miss every win.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.rules.bitboards import (
    COLUMN_COUNT,
    DECK,
    FIRST_TWINS,
    awaited,
    hosts,
    lowest,
    needed,
    number,
    safe,
    size,
    suit_of,
    with_twins,
)
from games.solver.jit import compiled, inlined
from games.solver.positions import Layout, Numbers, waste_of
from games.solver.short.state import State, after, fitting_cards, in_reach, plays, uncovered
from games.solver.solution import TO_FIRST_TWIN, TO_SECOND_TWIN, raise_all
from games.solver.table import zeros
from games.solver.talon import draws_through

MOVE = 100  # the cost of one move


class MoveCosts(NamedTuple):
    """What each trait adds to the estimate. A *blocker* lies over a lower card of its suit."""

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

MOST_LAYERS = 120
CHILDREN = 8  # how many successors there is room for, for each state of a layer
# Scores are sorted by counting. The last bucket takes all that are far behind the best.
_BUCKETS, _BUCKET = 256, MOVE // 12
MOST_MOVES = 1023  # all ones, to serve as a mask

# A row holds a state and then these. A link is the parent's row, above the byte of the play.
PENALTY, SCORE, LINK = range(len(State._fields), len(State._fields) + 3)


class BeamWorkspace(NamedTuple):
    layer: Numbers
    children: Numbers
    ranking: NDArray[np.int32]  # the children's rows, best first
    buckets: Numbers
    links: NDArray[np.int32]  # by layer and row
    seen: Numbers  # hashes of the states kept, each with its moves; a collision costs only a repeat
    penalties: Numbers  # by card number
    waste_penalties: Numbers  # by the size of the waste, for the state at hand
    outline: Numbers


def beam_search(
    layout: Layout, start: State, costs: MoveCosts, width: int, under: int = MOST_MOVES
) -> tuple[int, list[int]] | None:
    """The move count and the outline of a win in fewer than `under` moves, if one is found."""
    space = _workspace(width)
    moves, length = _search(layout, start, costs, space, min(under, MOST_MOVES))
    return (moves, space.outline[:length].tolist()) if length else None


@compiled
def _search(
    layout: Layout, start: State, costs: MoveCosts, space: BeamWorkspace, under: int
) -> tuple[int, int]:
    """The best win's move count, and the length of its outline in `space`, or 0 with no win."""
    _weigh_cards(layout, costs, space.penalties)
    _put_state(space.layer, 0, start)
    rows, last_layer, last_link = 1, -1, 0
    for depth in range(MOST_LAYERS):
        count = 0
        for row in range(rows):
            if count <= len(space.layer) * CHILDREN:
                count = _expand(layout, costs, space, row, count, under)
        for row in range(count):
            child = _state_in(space.children, row)
            if not child.unmoved & layout.obstacles and _at_least(layout, child) < under:
                under, last_layer = _at_least(layout, child), depth
                last_link = space.children[row, LINK]
        rows = _next_layer(layout, space, count, depth)
    return under, _retrace(layout, start, space, last_layer, last_link) if last_layer >= 0 else 0


@inlined
def _expand(
    layout: Layout, costs: MoveCosts, space: BeamWorkspace, row: int, count: int, under: int
) -> int:
    """Add one state's children after the first `count`, and return the new count."""
    state = _state_in(space.layer, row)
    numbers, free = in_reach(layout, state), uncovered(state)
    drawable = waste = penalty = 0
    for card in layout.order:
        if card & state.unmoved:
            penalty += _waste_penalty(card, waste, costs)
            waste |= card
            space.waste_penalties[size(waste)] = penalty
            drawable |= card * (numbers >> size(waste) & 1)
    layable, raisable = plays(state, free, drawable)
    # A card comes down only to hold another, and a safe one is never laid.
    is_wanted = needed(state.foundation) & with_twins(hosts(state.anchors | drawable))
    layable &= (is_wanted | ~state.foundation) & ~safe(state.foundation)

    while layable | raisable:
        card = lowest(raisable or layable)
        play = number(card)
        if raisable:
            raisable ^= card
        else:
            layable ^= card
            play += _twin_to_cover(with_twins(hosts(card)) & free, state.foundation)
        child, child_free = _step(layout, state, free, play)
        if _at_least(layout, child) < under:
            penalty, moved = space.layer[row, PENALTY], state.unmoved ^ child.unmoved
            while moved:
                penalty, moved = penalty - space.penalties[number(lowest(moved))], moved & moved - 1
            score = MOVE * child.moves + _estimate(layout, child, child_free, costs) + penalty
            _put_state(space.children, count, child)
            space.children[count, PENALTY], space.children[count, LINK] = penalty, row << 8 | play
            space.children[count, SCORE] = (
                score + space.waste_penalties[waste_of(child.talon_offset)]
            )
            count += 1
    return count


@inlined
def _twin_to_cover(free: int, foundation: int) -> int:
    """Of two uncovered hosts, the one that will go up later."""
    first, second = free & FIRST_TWINS, free & ~FIRST_TWINS
    if first and second and size(foundation & suit_of(second)) >= size(foundation & suit_of(first)):
        second = 0
    return TO_SECOND_TWIN if second else TO_FIRST_TWIN


@inlined
def _step(layout: Layout, state: State, free: int, play: int) -> tuple[State, int]:
    """The state after `play` and the safe cards, and its uncovered cards."""
    while play >= 0:
        state = after(layout, state, free, play)
        free = uncovered(state)
        play = _safe_play(state, free)
    return state, free


@inlined
def _safe_play(state: State, free: int) -> int:
    """The play of a safe card, or -1."""
    cards = free & safe(state.foundation)
    return number(lowest(cards)) if cards else -1


@inlined
def _at_least(layout: Layout, state: State) -> int:
    """A lower bound on the moves of a win through `state`. It is exact once no obstacle is left."""
    stock = size(state.unmoved & layout.ordered) - waste_of(state.talon_offset)
    return state.moves + size(DECK & ~state.foundation) + draws_through(stock, layout.draw)


@inlined
def _retrace(layout: Layout, state: State, space: BeamWorkspace, last_layer: int, link: int) -> int:
    """Write the outline of the line that ends with `link`, and return its length."""
    chosen, length = space.buckets, 0
    for depth in range(last_layer, -1, -1):
        chosen[depth] = link & 0xFF
        link = space.links[depth - 1, link >> 8] if depth else 0
    for depth in range(last_layer + 1):
        play = chosen[depth]
        while play >= 0:
            space.outline[length] = play
            state, length = after(layout, state, uncovered(state), play), length + 1
            play = _safe_play(state, uncovered(state))
    return raise_all(DECK & ~state.foundation, space.outline, length)


@inlined
def _weigh_cards(layout: Layout, costs: MoveCosts, penalties: Numbers) -> None:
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
def _waste_penalty(card: int, under: int, costs: MoveCosts) -> int:
    """What `card` adds by lying in the waste, on the cards of `under`."""
    return costs.waste + _cost_of_covering(card, under, costs.waste_blocker, costs.waste_gap)


@inlined
def _estimate(layout: Layout, state: State, free: int, costs: MoveCosts) -> int:
    """The cost of the moves still needed, but for the penalties, which the search adds itself."""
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


def _workspace(width: int) -> BeamWorkspace:
    # The last state to be expanded may add a child for each play that there is.
    children = width * CHILDREN + 2 * 52
    return BeamWorkspace(
        zeros(width * (LINK + 1), np.int64).reshape(width, -1),
        zeros(children * (LINK + 1), np.int64).reshape(-1, LINK + 1),
        zeros(children, np.int32),
        np.zeros(_BUCKETS + 1, np.int64),
        zeros(MOST_LAYERS * width, np.int32).reshape(-1, width),
        zeros(16 << width.bit_length(), np.int64),
        np.zeros(52, np.int64),
        np.zeros(53, np.int64),
        np.zeros(3 * MOST_LAYERS + 52, np.int64),
    )


@inlined
def _next_layer(layout: Layout, space: BeamWorkspace, count: int, depth: int) -> int:
    """Make the best new children the next layer, and count them."""
    layer, children, ranking, buckets, links, seen = space[:6]
    lowest_score = 1 << 62
    for row in range(count):
        lowest_score = min(lowest_score, children[row, SCORE])
    for bucket in range(len(buckets) if count else 0):
        buckets[bucket] = 0
    for row in range(count):
        children[row, SCORE] = min((children[row, SCORE] - lowest_score) // _BUCKET, _BUCKETS - 1)
        buckets[children[row, SCORE] + 1] += 1
    for bucket in range(_BUCKETS if count else 0):
        buckets[bucket + 1] += buckets[bucket]
    for row in range(count):
        ranking[buckets[children[row, SCORE]]] = row
        buckets[children[row, SCORE]] += 1

    rows = 0
    for row in ranking[:count]:
        child = _state_in(children, row)
        if child.unmoved & layout.obstacles and _is_new(child, seen):
            _put_state(layer, rows, child)
            layer[rows, PENALTY], links[depth, rows] = children[row, PENALTY], children[row, LINK]
            rows += 1
            if rows == len(layer):
                break
    return rows


@inlined
def _is_new(state: State, seen: Numbers) -> bool:
    """False if these cards were reached in as few moves, on whichever twins they lay."""
    mixed = (state.unmoved | state.talon_offset << 52) * 0x2545F4914F6CDD1D
    mixed = (mixed ^ mixed >> 32 ^ state.foundation) * 0x2545F4914F6CDD1D
    slot, mixed = mixed >> 36 & len(seen) - 1, mixed & ~MOST_MOVES
    if seen[slot] & ~MOST_MOVES == mixed and seen[slot] & MOST_MOVES <= state.moves:
        return False
    seen[slot] = mixed | state.moves
    return True


@inlined
def _put_state(rows: Numbers, at: int, state: State) -> None:
    rows[at, 0], rows[at, 1], rows[at, 2], rows[at, 3], rows[at, 4], rows[at, 5] = state


@inlined
def _state_in(rows: Numbers, at: int) -> State:
    return State(rows[at, 0], rows[at, 1], rows[at, 2], rows[at, 3], rows[at, 4], rows[at, 5])
