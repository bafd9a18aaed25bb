"""How often the hints go on to win, from each position of a line."""

from collections.abc import Sequence

import numpy as np

from games.rules import Board, Rules, can_finish
from games.rules.hints.state import View, view_of
from games.solver.hints.determinization import (
    WIN,
    guesses_worth_making,
    information_set,
    roll_out,
)
from games.solver.hints.rollout import workspace

WORK = 11_000_000  # for a whole line
MOST_BOARDS = 400  # of a longer line, this many are looked at and the rest interpolated
MOST_GUESSES = 256
HORIZON = 8
# The hints' odds over those of the rollouts, by the draw and by whether the passes are limited.
# Hints win more often than the quick player, but under a limit the evaluation is too hopeful.
ODDS_RATIOS = {(1, False): 1.2, (3, False): 1.6, (1, True): 0.9, (3, True): 1.4}


def chances(boards: Sequence[Board], rules: Rules, work: int = WORK) -> list[float]:
    """For each board of a line, from 0 to 1: how often a player who follows the hints wins.

    It knows only what a hint at that board knows. The work is bounded whatever the line's length,
    and the same line always gets the same numbers.
    """
    if not boards:
        return []
    count = min(len(boards), MOST_BOARDS)
    moves = np.linspace(0, len(boards) - 1, count).round().astype(int).tolist()
    views = [view_of(boards[move], rules) for move in moves]
    # A hop changes no view, and with no limit neither do most draws.
    keys = [(view.state, frozenset(view.buried.items()), view.unseen) for view in views]
    distinct = dict(zip(keys, zip(moves, views, strict=True), strict=True))
    found = {
        key: 1.0 if can_finish(boards[move], rules) else _chance(view, work // len(distinct))
        for key, (move, view) in distinct.items()
    }
    curve = np.interp(range(len(boards)), moves, [found[key] for key in keys])
    return [round(float(chance), 3) for chance in curve]


def _chance(view: View, work: int) -> float:
    known = information_set(view)
    results = np.zeros((guesses_worth_making(known, MOST_GUESSES), 1, 2))
    guesses = roll_out(known, np.array([known.state]), results, 0, HORIZON, workspace(), work)
    quick = float(results[:guesses, 0, WIN].mean())
    ratio = ODDS_RATIOS[view.draw, view.state.turn_overs_left is not None]
    return ratio * quick / (ratio * quick + 1 - quick)
