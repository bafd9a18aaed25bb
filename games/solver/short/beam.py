"""A beam search for a short win.

Each layer is one play further on, with the safe cards sent up after it. Only the states with the
lowest sum of moves made and moves estimated go on to the next. So its time and memory are fixed
by its width, and it may miss every win.
"""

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
from games.solver.positions import Layout, waste_of
from games.solver.short.estimate import MOVE, MoveCosts, estimate, waste_penalty, weigh_cards
from games.solver.short.layers import (
    CHILDREN,
    LINK,
    MOST_LAYERS,
    MOST_MOVES,
    PENALTY,
    SCORE,
    BeamWorkspace,
    next_layer,
    put_state,
    state_in,
    workspace,
)
from games.solver.short.state import State, after, in_reach, plays, uncovered
from games.solver.solution import TO_FIRST_TWIN, TO_SECOND_TWIN, raise_all
from games.solver.talon import draws_through


def beam_search(
    layout: Layout, start: State, costs: MoveCosts, width: int, under: int = MOST_MOVES
) -> tuple[int, list[int]] | None:
    """The moves and the outline of a win in fewer than `under` moves, if one is found."""
    space = workspace(width)
    moves, length = _search(layout, start, costs, space, min(under, MOST_MOVES))
    return (moves, space.outline[:length].tolist()) if length else None


@compiled
def _search(
    layout: Layout, start: State, costs: MoveCosts, space: BeamWorkspace, under: int
) -> tuple[int, int]:
    """The moves of the best win, and the length of its outline in `space`, or 0 with no win."""
    weigh_cards(layout, costs, space.penalties)
    put_state(space.layer, 0, start)
    rows, last_layer, last_link = 1, -1, 0
    for depth in range(MOST_LAYERS):
        count = 0
        for row in range(rows):
            if count <= len(space.layer) * CHILDREN:
                count = _expand(layout, costs, space, row, count, under)
        for row in range(count):
            child = state_in(space.children, row)
            if not child.unmoved & layout.obstacles and _at_least(layout, child) < under:
                under, last_layer = _at_least(layout, child), depth
                last_link = space.children[row, LINK]
        rows = next_layer(layout, space, count, depth)
    return under, _retrace(layout, start, space, last_layer, last_link) if last_layer >= 0 else 0


@inlined
def _expand(
    layout: Layout, costs: MoveCosts, space: BeamWorkspace, row: int, count: int, under: int
) -> int:
    """Add the children of one state to the `count` that there are."""
    state = state_in(space.layer, row)
    numbers, free = in_reach(layout, state), uncovered(state)
    drawable = waste = penalty = 0
    for card in layout.order:
        if card & state.unmoved:
            penalty += waste_penalty(card, waste, costs)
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
            score = MOVE * child.moves + estimate(layout, child, child_free, costs) + penalty
            put_state(space.children, count, child)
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
