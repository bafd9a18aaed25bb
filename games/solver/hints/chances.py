"""How often the hints go on to win, from each position of a line."""

from collections.abc import Hashable, Sequence

import numpy as np

from games.rules import Board, Rules, can_finish
from games.rules.hints.state import view_of
from games.solver.hints.determinization import (
    WIN,
    guesses_worth_making,
    information_set,
    roll_out,
)
from games.solver.hints.rollout import workspace

WORK = 18_000_000  # the most for a whole line
MOST_VIEWS = 160  # of a line with more different views, the others are interpolated
MOST_GUESSES = 256
HORIZON = 8
# The hints' odds over those of the rollouts, by the draw and by whether the passes are limited.
# Hints win more often than the quick player, but under a limit the evaluation is too optimistic.
ODDS_RATIOS = {(1, False): 1.2, (3, False): 1.6, (1, True): 0.9, (3, True): 1.4}


def chances(boards: Sequence[Board], rules: Rules, work: int = WORK) -> list[float]:
    """For each board of a line, from 0 to 1: how often a player who follows the hints wins.

    It knows only what a hint at that board knows. Each board gets the same share of `work`, so its
    chance does not depend on the rest of the line, unless that has over `MOST_VIEWS` views.
    """
    if not boards:
        return []
    # Many boards share a view: a hop never changes it, and with no limit most draws do not.
    keys = {board: _view_key(board, rules) for board in dict.fromkeys(boards)}
    examples = {key: board for board, key in keys.items()}
    distinct = list(examples.values())
    sampled = np.linspace(0, len(distinct) - 1, min(len(distinct), MOST_VIEWS)).round().astype(int)
    found = [_chance(distinct[at], rules, work // MOST_VIEWS) for at in sampled]
    by_key = dict(zip(examples, np.interp(range(len(distinct)), sampled, found), strict=True))
    return [round(float(by_key[keys[board]]), 3) for board in boards]


def _view_key(board: Board, rules: Rules) -> Hashable:
    view = view_of(board, rules)
    return view.state, frozenset(view.buried.items()), view.unseen


def _chance(board: Board, rules: Rules, work: int) -> float:
    if can_finish(board, rules):
        return 1.0
    known = information_set(view_of(board, rules))
    results = np.zeros((guesses_worth_making(known, MOST_GUESSES), 1, 2))
    guesses = roll_out(known, np.array([known.state]), results, 0, HORIZON, workspace(), work)
    quick = float(results[:guesses, 0, WIN].mean())
    ratio = ODDS_RATIOS[rules.draw, rules.passes is not None]
    return ratio * quick / (ratio * quick + 1 - quick)
