"""The strong hints: a Monte Carlo choice among outlines, over many guesses at the hidden cards."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.rules.bitboards import DECK
from games.rules.hints.search import Outline
from games.rules.hints.state import View, card_of
from games.solver.hints.determinization import (
    WORTH,
    InformationSet,
    guesses_worth_making,
    information_set,
    roll_out,
)
from games.solver.hints.evaluation import evaluate, worth
from games.solver.hints.rollout import WHOLE_GAME, Workspace, workspace
from games.solver.hints.state import FIELDS, after, drawing, put_state
from games.solver.jit import compiled
from games.solver.positions import Numbers


class Budget(NamedTuple):
    work: int  # for all the rollouts of one choice
    horizon: int  # the choices of a rollout, after which the evaluation stands for the rest
    candidates: int
    margin: float  # an outline that evaluates this far below the best is not tried


# By the draw, and by whether the passes are limited.
BUDGETS = {
    (1, False): Budget(400_000, 4, 6, 0.05),
    (3, False): Budget(320_000, 3, 16, 0.12),
    (1, True): Budget(100_000, 5, 6, 0.03),
    (3, True): Budget(100_000, 8, 6, 0.04),
}
ROUNDS = 8
MOST_GUESSES = 1024
# After a round, a candidate drops out unless this many standard errors would give it a real lead.
CONFIDENCE, REAL_LEAD = 2.0, 0.0005
FEWEST_GUESSES = 12  # for a standard error that can be trusted
EVALUATION_GUESSES = 6  # an outline's own evaluation weighs as much as this many rollouts
TIE_BREAK = 0.001  # its weight when rollouts run to the end of the game: it only breaks ties


def choose(view: View, routes: Sequence[Outline]) -> Outline:
    """The outline after which a quick player does best. Pass it to `advise`.

    The most promising outlines are tried on the same guesses, in rounds, and the worse ones drop
    out. The guesses are seeded from `view`, so the same view always gets the same outline.
    """
    outlines = routes  # the parameter keeps its released name
    is_limited = view.state.turn_overs_left is not None
    if not is_limited and not all(way and card_of(way[-1]) in view.buried for way in outlines):
        raise ValueError("each outline must end by turning a card up")
    known, space, budget = information_set(view), workspace(), BUDGETS[view.draw, is_limited]
    ends, worths = np.zeros((len(outlines), FIELDS), np.int64), np.zeros(len(outlines))
    _play_outlines(known, _as_rows(outlines), ends, worths, space)
    # The outlines are sorted with the simplest first, so that one wins a tie.
    rows = np.argsort(-worths, kind="stable")[: budget.candidates]
    rows = rows[worths[rows] >= worths[rows[0]] - budget.margin]
    best = _successive_halving(known, ends[rows], worths[rows], budget, space)
    return outlines[int(rows[best])]


def _successive_halving(
    known: InformationSet,
    ends: Numbers,
    worths: NDArray[np.float64],
    budget: Budget,
    space: Workspace,
) -> int:
    """The index of the best of `ends`. It stops early once one is clearly the best."""
    rows = np.arange(len(ends))
    results, guesses = np.zeros((guesses_worth_making(known, MOST_GUESSES), len(rows), 2)), 0
    # With next to nothing hidden, a whole game tells more than the evaluation can.
    is_nearly_open = len(results) < MOST_GUESSES
    horizon = WHOLE_GAME if is_nearly_open else budget.horizon
    trust = TIE_BREAK if is_nearly_open else EVALUATION_GUESSES
    for done in range(1, ROUNDS + 1):
        if len(rows) == 1 or guesses == len(results):
            break
        work = budget.work * done // ROUNDS
        guesses = roll_out(known, ends[rows], results, guesses, horizon, space, work)
        outcomes = results[:guesses, :, WORTH]
        means = (outcomes.sum(axis=0) + trust * worths[rows]) / (guesses + trust)
        order = np.argsort(-means, kind="stable")[: max(2, len(ends) >> done // 2)]
        if guesses >= FEWEST_GUESSES:
            errors = (outcomes[:, order] - outcomes[:, order[:1]]).std(axis=0) / guesses**0.5
            stays = means[order] + CONFIDENCE * errors > means[order[0]] + REAL_LEAD
            stays[0] = True
            order = order[stays]
        rows, results = rows[order], np.ascontiguousarray(results[:, order])
    return int(rows[0])


def _as_rows(outlines: Sequence[Outline]) -> Numbers:
    """A row of cards for each outline, negated if they go to a foundation, and then zeros."""
    outline_rows = np.zeros((len(outlines), max(map(len, outlines)) + 1), np.int64)
    for row, outline in zip(outline_rows, outlines, strict=True):
        row[: len(outline)] = [play & DECK or -card_of(play) for play in outline]
    return outline_rows


@compiled
def _play_outlines(
    known: InformationSet,
    outline_rows: Numbers,
    ends: Numbers,
    worths: NDArray[np.float64],
    space: Workspace,
) -> None:
    """Fill in the state at which each outline ends, and its evaluation. An empty one is a draw."""
    start, player, places = known.state, known.player, known.places
    for row in range(len(outline_rows)):
        state = start if outline_rows[row, 0] else drawing(start)
        for play in outline_rows[row]:
            if play:
                state = after(state, abs(play), play < 0, places, player.draw)
        put_state(ends, row, state)
        worths[row] = worth(evaluate(state, places, player, space.inputs, space.units), player)
