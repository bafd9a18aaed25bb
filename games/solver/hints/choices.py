"""The quick player's choices: the direct outlines of `games.rules.hints`, in compiled code."""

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

# One search meets about this many states at most.
TURN_UP_BUDGET = 100
ENDGAME_BUDGET = 12
MOST_CHOICES = 32
MOST_GAINS = 8

# The queue has a row for each state of a search: the state itself, then these.
_TRIED_LAYING, _TRIED_RAISING, _LENGTH, _REGROUPED = range(FIELDS, FIELDS + 4)
_ROWS = TURN_UP_BUDGET + 64  # the last state to be expanded may add a row for each of its plays
_SLOTS = 1024


class Search(NamedTuple):
    queue: Numbers
    met: Numbers  # hashes of the states met; a collision costs only a repeat
    choices: Numbers  # the state that each choice leads to


def new_search() -> Search:
    shapes = (_ROWS, _REGROUPED + 1), _SLOTS, (MOST_CHOICES + 1, FIELDS)
    return Search(*[np.zeros(shape, np.int64) for shape in shapes])


@inlined
def find_choices(
    start: RolloutState, places: Numbers, draw: int, search: Search, stamp: int
) -> tuple[int, int]:
    """Fill in `search.choices`, and return how many there are and how many states were met.

    `stamp` tells the searches apart, and must never be the same twice.
    """
    queue, met, choices = search
    is_limited = start.turn_overs_left != NO_LIMIT
    can_regroup = draw > 1 and not is_limited
    budget = TURN_UP_BUDGET if start.covers else ENDGAME_BUDGET
    _is_new(start, met, stamp)
    _store(queue, 0, start, 0, 0, 0, 0)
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
                if not _is_new(reached, met, stamp):
                    continue
                takes = reached.talon != state.talon
                if count < MOST_CHOICES and (reached.pending or (is_limited and takes)):
                    put_state(choices, count, reached)
                    count += 1
                if not reached.pending:
                    regroups = int(can_regroup and takes)
                    _store(queue, rows, reached, layable, raisable, length + 1, regroups)
                    rows += 1
                elif can_regroup:
                    # Regrouping opens so many ways that only the nearer ones are looked at.
                    longest = min(longest, length + 1)
        row += 1
    if can_draw(start):
        put_state(choices, count, drawing(start))
        return count + 1, rows
    return (_add_gains(queue, rows, choices, count) if is_limited or not count else count), rows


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
def _is_new(state: RolloutState, met: Numbers, stamp: int) -> bool:
    mixed = stamp * 0x2545F4914F6CDD1D
    for cards in (state.foundation, state.up, state.anchors, state.drawable):
        mixed = (mixed + cards) * 0x2545F4914F6CDD1D
    slot = mixed >> 50 & _SLOTS - 1
    is_new = bool(met[slot] != mixed)
    met[slot] = mixed
    return is_new


@inlined
def _store(
    queue: Numbers,
    row: int,
    state: RolloutState,
    layable: int,
    raisable: int,
    length: int,
    regroups: int,
) -> None:
    put_state(queue, row, state)
    queue[row, _TRIED_LAYING], queue[row, _TRIED_RAISING] = layable, raisable
    queue[row, _LENGTH], queue[row, _REGROUPED] = length, regroups
