"""The game with its moves counted. Unlike the exact search, it knows which card lies on which."""

from itertools import pairwise
from typing import NamedTuple

from games.rules import Board, Rules
from games.rules.bitboards import (
    BIT,
    FIRST_TWINS,
    awaited,
    empty_columns,
    fitting,
    fitting_on,
    hosts,
    number,
    size,
    top_cards,
    with_twins,
)
from games.solver.jit import inlined
from games.solver.positions import (
    ALL_PRUNING,
    PASS,
    Layout,
    anchors_of,
    can_turn_over,
    lay_out,
    placed_cards,
    waste_of,
)
from games.solver.solution import CARD_NUMBER, TO_FIRST_TWIN, TO_SECOND_TWIN
from games.solver.talon import draws_to, reach, shown


class State(NamedTuple):
    unmoved: int
    foundation: int
    anchors: int
    on_second: int  # the placed cards that lie on the second twin of their hosts
    talon_offset: int
    moves: int  # made so far, with the draws, turn-overs and hops


def opening_of(board: Board, rules: Rules) -> tuple[Layout, State]:
    layout, (unmoved, foundation, talon_offset) = lay_out(
        board, rules, ALL_PRUNING, len(board.talon)
    )
    pairs = [pair for _, up in board.tableau for pair in pairwise(up)]
    on_second = sum([BIT[upper] for host, upper in pairs if not BIT[host] & FIRST_TWINS])
    anchors = int(anchors_of(layout, unmoved))
    kings = anchors & layout.bottom_kings
    return layout, State(unmoved ^ kings, foundation, anchors ^ kings, on_second, talon_offset, 0)


@inlined
def face_up(state: State) -> int:
    return placed_cards(state.unmoved, state.foundation) | state.anchors


@inlined
def uncovered(state: State) -> int:
    placed = placed_cards(state.unmoved, state.foundation)
    first, second = with_twins(placed & ~state.on_second), with_twins(state.on_second)
    return (placed | state.anchors) & ~hosts(first & FIRST_TWINS | second & ~FIRST_TWINS)


@inlined
def fitting_cards(state: State, free: int) -> int:
    """`free` is what `uncovered` gives."""
    return fitting(free, empty_columns(face_up(state), state.anchors) > 0)


@inlined
def plays(state: State, free: int, drawable: int) -> tuple[int, int]:
    """The cards that can go to a column, and those that can go up, after a hop if need be."""
    return (
        (state.anchors | drawable | top_cards(state.foundation)) & fitting_cards(state, free),
        (face_up(state) & with_twins(free) | drawable) & awaited(state.foundation),
    )


@inlined
def in_reach(layout: Layout, state: State) -> int:
    """The numbers of the talon that drawing reaches, within the pass limit."""
    count, waste = size(state.unmoved & layout.ordered), waste_of(state.talon_offset)
    if can_turn_over(layout, state.talon_offset):
        return reach(count, waste, layout.draw)
    return shown(count, waste, layout.draw)


@inlined
def after(layout: Layout, state: State, free: int, play: int) -> State:
    """`state` after one of its `plays`, written as in an outline and naming a free twin."""
    card, rises = 1 << (play & CARD_NUMBER), play < TO_FIRST_TWIN
    unmoved, foundation, anchors, on_second, talon_offset, moves = state
    if card & unmoved & layout.ordered:
        count, waste = size(unmoved & layout.ordered), waste_of(talon_offset)
        wanted = size(unmoved & layout.earlier[number(card)]) + 1
        moves += draws_to(count, waste, wanted, layout.draw)
        if layout.passes and not shown(count, waste, layout.draw) >> wanted & 1:
            talon_offset += PASS
        talon_offset += wanted - 1 - waste
    elif rises and not card & free:
        # Only one card lies on the two twins, since the other twin is uncovered.
        on_second ^= fitting_on(card) & placed_cards(unmoved, foundation)
        moves += 1
    if card & anchors:
        turned = layout.beneath[number(card)]
        anchors ^= card | turned & ~layout.bottom_kings
        unmoved &= ~(turned & layout.bottom_kings)
    on_second = on_second | card if play & TO_SECOND_TWIN else on_second & ~card
    foundation = foundation | card if rises else foundation & ~card
    return State(unmoved & ~card, foundation, anchors, on_second, talon_offset, moves + 1)
