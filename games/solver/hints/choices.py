"""The quick player's choices: the outlines of `games.rules.hints`, in compiled code."""

from typing import NamedTuple

import numpy as np

from games.rules.bitboards import lowest, size
from games.solver.hints.state import (
    FIELDS,
    NO_LIMIT,
    RolloutState,
    after,
    can_draw,
    drawing,
    plays,
    put_state,
    state_in,
)
from games.solver.jit import inlined
from games.solver.positions import Numbers

# Each stage of a search visits about this many states at most.
DIRECT_BUDGET = 120
INDIRECT_BUDGET = 24
LAST_RESORT_BUDGET = 300
ENDGAME_BUDGET = 12
MOST_CHOICES = 32
MOST_GAINS = 8

# The queue has a row for each state of a search: the state, then these, which are 0 in the first.
_TRIED_LAYING, _TRIED_RAISING, _LENGTH, _REGROUPED = range(FIELDS, FIELDS + 4)
# The last state that a stage expands may add a row for each of its plays.
_ROWS = DIRECT_BUDGET + LAST_RESORT_BUDGET + 2 * 64
_SLOTS = 1024


class ChoiceSearch(NamedTuple):
    queue: Numbers
    visited: Numbers  # hashes of the states visited; a collision costs only a repeat
    choices: Numbers  # the state that each choice leads to


def new_search() -> ChoiceSearch:
    shapes = (_ROWS, _REGROUPED + 1), _SLOTS, (MOST_CHOICES + 1, FIELDS)
    return ChoiceSearch(*[np.zeros(shape, np.int64) for shape in shapes])


@inlined
def find_choices(
    start: RolloutState, places: Numbers, draw: int, search: ChoiceSearch, stamp: int
) -> tuple[int, int]:
    """Fill in `search.choices`, and return how many there are and how many states were visited.

    `stamp` goes into the hashes of the states visited, so that their table needs no clearing
    between searches. It must differ on each call.
    """
    is_limited = start.turn_overs_left != NO_LIMIT
    _is_new(start, search.visited, stamp)
    put_state(search.queue, 0, start)
    rows, count = _direct_choices(start, places, draw, search, stamp)
    if is_limited or (start.covers and not count):
        budget = rows + (INDIRECT_BUDGET if is_limited else LAST_RESORT_BUDGET)
        rows, count = _indirect_choices(places, draw, search, stamp, rows, count, budget)
        if not (count or is_limited) and rows < budget:
            return 0, rows  # no card can ever be turned up
    if can_draw(start):
        put_state(search.choices, count, drawing(start))
        count += 1
    elif is_limited or not count:
        count = _add_gains(search.queue, rows, search.choices, count)
    return count, rows


@inlined
def _direct_choices(
    start: RolloutState, places: Numbers, draw: int, search: ChoiceSearch, stamp: int
) -> tuple[int, int]:
    """Search breadth first, where each play is one that the play before it made possible.

    Returns how many rows of the queue and how many choices it has filled.
    """
    queue, visited, choices = search
    can_regroup = draw > 1 and start.turn_overs_left == NO_LIMIT
    budget = DIRECT_BUDGET if start.covers else ENDGAME_BUDGET
    row, rows, count, longest = 0, 1, 0, budget
    while row < rows and queue[row, _LENGTH] <= longest:
        state, length = state_in(queue, row), queue[row, _LENGTH]
        layable, raisable = plays(state)
        goes_on = length < longest and rows < budget
        for rises in (True, False):
            allowed = raisable if rises else layable
            opened = allowed & ~queue[row, _TRIED_RAISING if rises else _TRIED_LAYING]
            cards = opened & state.covers
            if goes_on:
                cards |= (allowed if queue[row, _REGROUPED] else opened) & ~state.covers
            while cards:
                card = lowest(cards)
                cards ^= card
                reached = after(state, card, rises, places, draw)
                if not _is_new(reached, visited, stamp):
                    continue
                if count < MOST_CHOICES and _is_choice(state, reached):
                    put_state(choices, count, reached)
                    count += 1
                if not reached.pending:
                    regroups = int(can_regroup and reached.talon != state.talon)
                    put_state(queue, rows, reached)
                    queue[rows, _TRIED_LAYING], queue[rows, _TRIED_RAISING] = layable, raisable
                    queue[rows, _LENGTH], queue[rows, _REGROUPED] = length + 1, regroups
                    rows += 1
                elif can_regroup:
                    # In draw three each card taken from the talon changes which others can be
                    # reached. That makes so many outlines that only the shorter ones are tried.
                    longest = min(longest, length + 1)
        row += 1
    return rows, count


@inlined
def _indirect_choices(
    places: Numbers, draw: int, search: ChoiceSearch, stamp: int, rows: int, count: int, budget: int
) -> tuple[int, int]:
    """Continue the search with any plays, and add one choice for each card that has none yet."""
    queue, visited, choices = search
    start, chosen, row = state_in(queue, 0), 0, 0
    for at in range(count):
        chosen |= _leaving(start, state_in(choices, at))
    while row < rows < budget:
        state = state_in(queue, row)
        layable, raisable = plays(state)
        for rises in (True, False):
            cards = (raisable if rises else layable) & ~chosen
            while cards:
                card = lowest(cards)
                cards ^= card
                reached = after(state, card, rises, places, draw)
                if not _is_new(reached, visited, stamp):
                    continue
                if not _is_choice(state, reached):
                    put_state(queue, rows, reached)
                    rows += 1
                elif count < MOST_CHOICES:
                    put_state(choices, count, reached)
                    count, chosen = count + 1, chosen | card
                    budget = min(budget, rows + INDIRECT_BUDGET)
        row += 1
    return rows, count


@inlined
def _is_choice(state: RolloutState, reached: RolloutState) -> bool:
    """Whether the play between them turns a card up or, under a limit, takes the waste's card."""
    takes = reached.talon != state.talon and state.turn_overs_left != NO_LIMIT
    return reached.pending != 0 or takes


@inlined
def _leaving(start: RolloutState, end: RolloutState) -> int:
    """The cover and the talon's cards that have moved."""
    return end.pending | (end.foundation | end.up) & ~(start.foundation | start.up)


@inlined
def _add_gains(queue: Numbers, rows: int, choices: Numbers, count: int) -> int:
    """Add the nearest states with higher foundations or, with no limit, a shorter talon."""
    start, most = state_in(queue, 0), min(count + MOST_GAINS, MOST_CHOICES)
    for row in range(1, rows):
        state = state_in(queue, row)
        if state.talon != start.talon:
            gains = start.turn_overs_left == NO_LIMIT
        else:
            gains = size(state.foundation) > size(start.foundation)
        if gains and count < most:
            put_state(choices, count, state)
            count += 1
    return count


@inlined
def _is_new(state: RolloutState, visited: Numbers, stamp: int) -> bool:
    mixed = stamp * 0x2545F4914F6CDD1D
    for cards in (state.foundation, state.up, state.anchors, state.drawable):
        mixed = (mixed + cards) * 0x2545F4914F6CDD1D
    slot = mixed >> 50 & _SLOTS - 1
    is_new = bool(visited[slot] != mixed)
    visited[slot] = mixed
    return is_new
