"""A quick player that plans through the stock, but never looks at a face-down card.

It searches a little for ways to turn a card up, takes the one that leaves the most promising
state, and only then sees the card. A player that saw them all would overrate any choice that
pays only when later guesses are right.
"""

from typing import NamedTuple

import numpy as np

from games.rules.bitboards import DECK, lowest, number, safe, size
from games.solver.hints.evaluation import Weights, evaluate
from games.solver.hints.state import (
    DEPTH,
    RolloutState,
    after,
    plays,
    put_state,
    state_in,
    turned_up,
)
from games.solver.jit import inlined
from games.solver.positions import Numbers

# One search meets about this many states at most.
TURN_UP_BUDGET = 100
ENDGAME_BUDGET = 12

# A workspace has a row for each state of a search: the state itself, then these.
_TRIED_LAYING, _TRIED_RAISING, _LENGTH, _REGROUPED = 6, 7, 8, 9
_ROWS = TURN_UP_BUDGET + 64  # the last state to be expanded may add a row for each of its plays
_SLOTS = 1024


class Workspace(NamedTuple):
    queue: Numbers
    met: Numbers  # hashes of the states met; a collision costs only a repeat


def workspace() -> Workspace:
    return Workspace(np.zeros((_ROWS, _REGROUPED + 1), np.int64), np.zeros(_SLOTS, np.int64))


@inlined
def rollout(
    state: RolloutState,
    hidden: int,
    places: Numbers,
    draw: int,
    weights: Weights,
    space: Workspace,
    work: int,
) -> tuple[bool, int, int]:
    """Whether the player wins, how many cards it turns up, and `work` plus the states it met.

    `hidden` is the set of cards that have been face down. `work` must never be the same twice
    for one workspace: it tells the searches apart.
    """
    turned = 0
    # With draw one, a game with no face-down card is as good as won.
    while state.covers or (draw > 1 and state.talon):
        covers, hidden = state.covers, hidden & ~state.up
        forced = plays(state)[1] & safe(state.foundation) & (DECK if draw == 1 else state.up)
        if forced:
            state = after(state, lowest(forced), forced > 0, places, draw)
        else:
            reached, met = _search(state, hidden, places, draw, weights, space, work)
            work += met
            if reached == state:
                return False, turned, work
            state = reached
        if state.covers != covers:
            state = turned_up(state, covers ^ state.covers, places)
            turned += 1
    return True, turned, work


@inlined
def _search(
    start: RolloutState,
    hidden: int,
    places: Numbers,
    draw: int,
    weights: Weights,
    space: Workspace,
    stamp: int,
) -> tuple[RolloutState, int]:
    """The best state to go to, or `start` if none gains anything; and how many were met.

    Breadth first over the direct outlines of `games.rules.hints.search`, to one play past the
    nearest turn-up.
    """
    queue, met = space
    budget = TURN_UP_BUDGET if start.covers else ENDGAME_BUDGET
    best, most, longest = start, -DECK, budget
    _store(queue, 0, start, 0, 0, 0, 0)
    row, rows = 0, 1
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
                if card & state.covers:
                    depth = places[DEPTH, number(card)]
                    worth = evaluate(reached, depth, length, hidden, places, draw, weights)
                    if worth > most:
                        best, most, longest = reached, worth, min(longest, length + 1)
                elif _is_new(reached, met, stamp):
                    regroups = int(draw > 1 and reached.talon != state.talon)
                    _store(queue, rows, reached, layable, raisable, length + 1, regroups)
                    rows += 1
        row += 1
    if best.covers == start.covers:
        best = _best_gain(queue, rows, hidden, places, draw, weights)
    return best, rows


@inlined
def _best_gain(
    queue: Numbers, rows: int, hidden: int, places: Numbers, draw: int, weights: Weights
) -> RolloutState:
    """With no turn-up in reach: the best state with a shorter talon or higher foundations."""
    start = best = state_in(queue, 0)
    most = -DECK
    for row in range(1, rows):
        state = state_in(queue, row)
        if state.talon != start.talon or size(state.foundation) > size(start.foundation):
            worth = evaluate(state, 0, queue[row, _LENGTH], hidden, places, draw, weights)
            if worth > most:
                best, most = state, worth
    return best


@inlined
def _is_new(state: RolloutState, met: Numbers, stamp: int) -> bool:
    mixed = stamp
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
