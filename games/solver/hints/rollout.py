"""A quick player that never looks at a hidden card.

It takes the choice whose state evaluates best, and only then sees the card that this turns up or
draws. A player that saw them all would overrate any choice that pays only when later guesses are
right.
"""

from typing import NamedTuple

import numpy as np

from games.rules.bitboards import DECK, lowest, safe, size
from games.solver.hints.choices import ChoiceSearch, find_choices, new_search
from games.solver.hints.evaluation import CARDS, INPUTS, Prospect, QuickPlayer, evaluate, worth
from games.solver.hints.state import RolloutState, after, is_won, plays, revealed, state_in
from games.solver.jit import inlined
from games.solver.positions import Numbers
from games.solver.simd import WIDTH, Floats

# Work is counted in states visited. An evaluation takes about as long as this many.
EVALUATION_WORK = 10
WHOLE_GAME = 1_000  # a horizon that no game reaches


class Workspace(NamedTuple):
    search: ChoiceSearch
    inputs: Floats
    units: Floats
    work: Numbers  # one number: the work done so far


def workspace() -> Workspace:
    inputs, units = np.zeros(len(INPUTS), np.float32), np.zeros(WIDTH, np.float32)
    return Workspace(new_search(), inputs, units, np.zeros(1, np.int64))


@inlined
def rollout(
    state: RolloutState, places: Numbers, player: QuickPlayer, space: Workspace, horizon: int
) -> Prospect:
    """How the game ends, or how it is likely to once `horizon` choices have been made."""
    while True:
        state, count = next_choice(state, places, player.draw, space)
        if not count:
            return ending(state, player.draw)
        row, prospect = best_choice(count, places, player, space)
        state, horizon = state_in(space.search.choices, row), horizon - 1
        if horizon <= 0:
            return prospect


@inlined
def next_choice(
    state: RolloutState, places: Numbers, draw: int, space: Workspace
) -> tuple[RolloutState, int]:
    """Make the forced plays. Return the state and its number of choices, which is 0 at the end."""
    while True:
        state = revealed(state, places, draw)
        space.work[0] += 1
        if is_won(state, draw):
            return state, 0
        forced = safe_to_raise(state, draw)
        if forced:
            state = after(state, lowest(forced), forced > 0, places, draw)
            continue
        count, visited = find_choices(state, places, draw, space.search, space.work[0])
        space.work[0] += visited
        if count != 1:
            return state, count
        state = state_in(space.search.choices, 0)


@inlined
def safe_to_raise(state: RolloutState, draw: int) -> int:
    """The safe cards that can go up now. In draw three, taking a talon card is never safe."""
    return plays(state)[1] & safe(state.foundation) & (DECK if draw == 1 else state.up)


@inlined
def best_choice(
    count: int, places: Numbers, player: QuickPlayer, space: Workspace
) -> tuple[int, Prospect]:
    best, most = 0, Prospect(-1.0, -1.0)
    for row in range(count):
        state = state_in(space.search.choices, row)
        prospect = evaluate(state, places, player, space.inputs, space.units)
        if worth(prospect, player) > worth(most, player):
            best, most = row, prospect
    space.work[0] += EVALUATION_WORK * count
    return best, most


@inlined
def ending(state: RolloutState, draw: int) -> Prospect:
    if is_won(state, draw):
        return Prospect(1.0, float(CARDS))
    return Prospect(0.0, float(size(state.foundation)))
