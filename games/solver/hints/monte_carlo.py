"""Strong hints: choosing among the useful outlines by guessing the face-down cards many times."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from games.rules.bitboards import DECK, members, number
from games.rules.hints.search import Outline
from games.rules.hints.state import View, card_of
from games.solver.hints.evaluation import WEIGHTS, Weights, evaluate
from games.solver.hints.rollout import Workspace, rollout, workspace
from games.solver.hints.state import (
    BENEATH,
    DEPTH,
    TALON_CARD,
    RolloutState,
    after,
    put_state,
    stage,
    state_in,
    turned_up,
)
from games.solver.jit import compiled, inlined
from games.solver.positions import Numbers
from games.solver.randomness import next_random

# The states that the rollouts of one choice may meet, for each draw.
BUDGETS = {1: 200_000, 3: 360_000}
MOST_CANDIDATES = 32
# A score starts at the evaluation. Each rollout adds these for a win and a card turned up.
WIN, TURN_UP = 700, 7


class InformationSet(NamedTuple):
    """A view, with room to guess at what it hides."""

    state: RolloutState
    hidden: int
    draw: int
    weights: Weights
    places: Numbers
    columns: Numbers  # a row for each cover: the card, and how many lie under it
    shuffled: Numbers  # the hidden cards, in the order of the latest guess


def choose(view: View, routes: Sequence[Outline]) -> Outline:
    """The outline after which a quick player wins most often. Pass it to `advise`.

    The most promising outlines are tried on the same guesses, and after each round the worse half
    drops out. The guesses are seeded from `view`, so the same view always gets the same outline.
    """
    outlines = routes  # the parameter keeps its released name
    if not all(card_of(outline[-1]) in view.buried for outline in outlines):
        raise ValueError("each outline must end by turning a card up")
    known = _information_set(view)
    ends = np.zeros((len(outlines), len(known.state)), np.int64)
    scores = np.zeros(len(outlines), np.int64)
    _follow(known, _lines(outlines), ends, scores)
    candidates = _best(np.arange(len(outlines)), scores, MOST_CANDIDATES)
    rounds = (len(candidates) - 1).bit_length()
    for seed in range(known.state.up, known.state.up + rounds):
        budget = BUDGETS[view.draw] // rounds
        # With few cards face down, further guesses would only repeat the earlier ones.
        guesses = min(len(known.shuffled) * math.factorial(len(known.shuffled)), budget)
        _roll_out(known, ends, candidates, scores, workspace(), seed, guesses, budget)
        candidates = _best(candidates, scores, (len(candidates) + 1) // 2)
    return outlines[int(candidates[0])]


def _information_set(view: View) -> InformationSet:
    state, places = stage(view)
    hidden = DECK & ~(state.foundation | state.up | int(places[TALON_CARD].sum()))
    # Compiled code does not check its indexes.
    if hidden.bit_count() != sum(view.buried.values()):
        raise ValueError("the board must hold each card once")
    columns = np.array(sorted(view.buried.items()))
    shuffled = np.array(list(members(hidden)))
    return InformationSet(state, hidden, view.draw, WEIGHTS[view.draw], places, columns, shuffled)


def _best(candidates: Numbers, scores: Numbers, count: int) -> Numbers:
    """Outlines come with the plainest first, and so it wins a tie."""
    return candidates[np.lexsort((candidates, -scores[candidates]))][:count]


def _lines(outlines: Sequence[Outline]) -> Numbers:
    """A row of cards for each outline, negated if they go to a foundation, and then zeros."""
    lines = np.zeros((len(outlines), max(map(len, outlines))), np.int64)
    for line, outline in zip(lines, outlines, strict=True):
        line[: len(outline)] = [play & DECK or -card_of(play) for play in outline]
    return lines


@compiled
def _follow(known: InformationSet, lines: Numbers, ends: Numbers, scores: Numbers) -> None:
    """Fill in the state at which each line ends, and its evaluation."""
    start, hidden, draw, weights, places, columns, shuffled = known
    _stack(places, columns, shuffled, 0)
    for row in range(len(lines)):
        state, length = start, 0
        for play in lines[row]:
            if play:
                state, length = after(state, abs(play), play < 0, places, draw), length + 1
        put_state(ends, row, state)
        depth = places[DEPTH, number(start.covers ^ state.covers)]
        scores[row] = evaluate(state, depth, length, hidden, places, draw, weights)


@compiled
def _roll_out(
    known: InformationSet,
    ends: Numbers,
    candidates: Numbers,
    scores: Numbers,
    space: Workspace,
    seed: int,
    guesses: int,
    budget: int,
) -> None:
    start, hidden, draw, weights, places, columns, shuffled = known
    work = guess = 0
    while guess < guesses and work < budget:
        if guess % len(shuffled) == 0:
            seed = _shuffle(shuffled, seed)
        _stack(places, columns, shuffled, guess)
        for row in candidates:
            state = state_in(ends, row)
            state = turned_up(state, start.covers ^ state.covers, places)
            won, turned, work = rollout(state, hidden, places, draw, weights, space, work + 1)
            scores[row] += WIN * won + TURN_UP * turned
        guess += 1


@inlined
def _shuffle(cards: Numbers, seed: int) -> int:
    for at in range(1, len(cards)):
        seed, bits = next_random(seed)
        other = bits % (at + 1)
        cards[at], cards[other] = cards[other], cards[at]
    return seed


@inlined
def _stack(places: Numbers, columns: Numbers, hidden: Numbers, at: int) -> None:
    """Put the hidden cards under the covers, starting with number `at` and wrapping round.

    Each shuffle is used at every offset, so each card lies in each place equally often.
    """
    for column in range(len(columns)):
        card = columns[column, 0]
        for depth in range(columns[column, 1], 0, -1):
            places[DEPTH, number(card)] = depth
            beneath = hidden[at % len(hidden)]
            places[BENEATH, number(card)] = beneath
            card, at = beneath, at + 1
        places[DEPTH, number(card)] = 0
