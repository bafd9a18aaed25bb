"""A beam search for a short win.

Each layer is one play further on, with the safe cards sent up after it. Only the states with the
lowest sum of moves made and moves estimated go on to the next. So its time and memory are fixed
by its width, and it may lose its way.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.rules.bitboards import (
    DECK,
    FIRST_TWINS,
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
from games.solver.short.estimate import MOVE, Weights, estimate, waste_burden, weigh_cards
from games.solver.short.state import State, after, in_reach, plays, uncovered
from games.solver.solution import TO_FIRST_TWIN, TO_SECOND_TWIN, raise_all
from games.solver.table import zeros
from games.solver.talon import draws_through

_MOST_LAYERS = 120
_CHILDREN = 8  # the room for them, for each state of a layer
# Scores are sorted by counting. The last bucket takes all that are far behind the best.
_BUCKETS, _BUCKET = 256, MOVE // 12
_MOVES_MASK = 1023

# A row holds a state and then these. A link is the parent's row, above the byte of the play.
_BURDEN, _SCORE, _LINK = range(len(State._fields), len(State._fields) + 3)


class Workspace(NamedTuple):
    layer: Numbers
    children: Numbers
    ranking: NDArray[np.int32]  # the children's rows, best first
    buckets: Numbers
    links: NDArray[np.int32]  # by layer and row
    seen: Numbers  # hashes of the states kept, each with its moves; a clash costs only a repeat
    burdens: Numbers  # by card number
    waste_burdens: Numbers  # by the size of the waste, for the state at hand
    outline: Numbers


def beam_search(
    layout: Layout, start: State, weights: Weights, width: int, under: int = _MOVES_MASK
) -> tuple[int, list[int]] | None:
    """The moves and the outline of a win in fewer than `under` moves, if one is found."""
    space = Workspace(
        zeros(width * (_LINK + 1), np.int64).reshape(width, -1),
        zeros((width * _CHILDREN + 104) * (_LINK + 1), np.int64).reshape(-1, _LINK + 1),
        zeros(width * _CHILDREN + 104, np.int32),
        np.zeros(_BUCKETS + 1, np.int64),
        zeros(_MOST_LAYERS * width, np.int32).reshape(-1, width),
        zeros(16 << width.bit_length(), np.int64),
        np.zeros(52, np.int64),
        np.zeros(53, np.int64),
        np.zeros(3 * _MOST_LAYERS + 52, np.int64),
    )
    moves, length = _search(layout, start, weights, space, min(under, _MOVES_MASK))
    return (moves, space.outline[:length].tolist()) if length else None


@compiled
def _search(
    layout: Layout, start: State, weights: Weights, space: Workspace, under: int
) -> tuple[int, int]:
    """The moves of the best win, and the length of its outline in `space`, or 0 with no win."""
    weigh_cards(layout, weights, space.burdens)
    _put(space.layer, 0, start)
    rows, last_layer, last_link = 1, -1, 0
    for depth in range(_MOST_LAYERS):
        count = 0
        for row in range(rows):
            if count <= len(space.layer) * _CHILDREN:
                count = _expand(layout, weights, space, row, count, under)
        for row in range(count):
            child = _state_in(space.children, row)
            if not child.unmoved & layout.obstacles and _at_least(layout, child) < under:
                under, last_layer = _at_least(layout, child), depth
                last_link = space.children[row, _LINK]
        rows = _select(layout, space, count, depth)
    return under, _retrace(layout, start, space, last_layer, last_link) if last_layer >= 0 else 0


@inlined
def _expand(
    layout: Layout, weights: Weights, space: Workspace, row: int, count: int, under: int
) -> int:
    """Add the children of one state to the `count` that there are."""
    state = _state_in(space.layer, row)
    numbers, free = in_reach(layout, state), uncovered(state)
    drawable = waste = burden = 0
    for card in layout.order:
        if card & state.unmoved:
            burden += waste_burden(card, waste, weights)
            waste |= card
            space.waste_burdens[size(waste)] = burden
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
            burden, moved = space.layer[row, _BURDEN], state.unmoved ^ child.unmoved
            while moved:
                burden, moved = burden - space.burdens[number(lowest(moved))], moved & moved - 1
            score = MOVE * child.moves + estimate(layout, child, child_free, weights) + burden
            _put(space.children, count, child)
            space.children[count, _BURDEN], space.children[count, _LINK] = burden, row << 8 | play
            space.children[count, _SCORE] = score + space.waste_burdens[waste_of(child.cursor)]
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
    stock = size(state.unmoved & layout.ordered) - waste_of(state.cursor)
    return state.moves + size(DECK & ~state.foundation) + draws_through(stock, layout.draw)


@inlined
def _select(layout: Layout, space: Workspace, count: int, depth: int) -> int:
    """Make the best new children the next layer, and count them."""
    layer, children, ranking, buckets, links, seen = space[:6]
    lowest_score = 1 << 62
    for row in range(count):
        lowest_score = min(lowest_score, children[row, _SCORE])
    for bucket in range(len(buckets) if count else 0):
        buckets[bucket] = 0
    for row in range(count):
        children[row, _SCORE] = min((children[row, _SCORE] - lowest_score) // _BUCKET, _BUCKETS - 1)
        buckets[children[row, _SCORE] + 1] += 1
    for bucket in range(_BUCKETS if count else 0):
        buckets[bucket + 1] += buckets[bucket]
    for row in range(count):
        ranking[buckets[children[row, _SCORE]]] = row
        buckets[children[row, _SCORE]] += 1

    rows = 0
    for row in ranking[:count]:
        child = _state_in(children, row)
        if child.unmoved & layout.obstacles and _is_new(child, seen):
            _put(layer, rows, child)
            layer[rows, _BURDEN], links[depth, rows] = children[row, _BURDEN], children[row, _LINK]
            rows += 1
            if rows == len(layer):
                break
    return rows


@inlined
def _is_new(state: State, seen: Numbers) -> bool:
    """False if these cards were reached in as few moves, on whichever twins they lay."""
    mixed = (state.unmoved | state.cursor << 52) * 0x2545F4914F6CDD1D
    mixed = (mixed ^ mixed >> 32 ^ state.foundation) * 0x2545F4914F6CDD1D
    slot, mixed = mixed >> 36 & len(seen) - 1, mixed & ~_MOVES_MASK
    if seen[slot] & ~_MOVES_MASK == mixed and seen[slot] & _MOVES_MASK <= state.moves:
        return False
    seen[slot] = mixed | state.moves
    return True


@inlined
def _retrace(layout: Layout, state: State, space: Workspace, last_layer: int, link: int) -> int:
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
def _put(rows: Numbers, at: int, state: State) -> None:
    rows[at, 0], rows[at, 1], rows[at, 2], rows[at, 3], rows[at, 4], rows[at, 5] = state


@inlined
def _state_in(rows: Numbers, at: int) -> State:
    return State(rows[at, 0], rows[at, 1], rows[at, 2], rows[at, 3], rows[at, 4], rows[at, 5])
