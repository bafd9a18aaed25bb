"""Seeded guards against a collapse. Each floor lies well under the rate that is measured."""

import numpy as np
import pytest

from games.rules import Rules, Scoring, deal
from games.rules.hints import search
from games.rules.hints.state import view_of
from games.solver import choosing
from games.solver.hints.determinization import WIN, WORTH, information_set, roll_out
from games.solver.hints.evaluation import CARDS
from games.solver.hints.rollout import WHOLE_GAME, workspace
from tests.data import shuffled
from tests.games.rules.hints.following import follow

DEALS, GUESSES = 500, 4


def quick_games(rules):
    """The quick player's mean worth and mean wins."""
    results = np.zeros((DEALS, GUESSES, 1, 2))
    for seed, games in enumerate(results):
        known = information_set(view_of(deal(shuffled(seed)), rules))
        roll_out(known, np.array([known.state]), games, 0, WHOLE_GAME, workspace(), 2**62)
    return results.mean(axis=(0, 1, 2))


@pytest.mark.parametrize(
    ("rules", "floor"),
    [(Rules(1), 0.70), (Rules(3), 0.42), (Rules(1, 3), 0.54), (Rules(3, 3), 0.09)],
    ids=str,
)
def test_the_quick_player_wins(rules, floor):
    assert quick_games(rules)[WIN] > floor


@pytest.mark.parametrize(("draw", "floor"), [(1, 9.7), (3, 10.8)])
def test_the_quick_player_raises_cards_in_vegas(draw, floor):
    assert quick_games(Rules(draw, scoring=Scoring.VEGAS))[WORTH] * CARDS > floor


def test_hints_win_far_more_than_the_simplest_plan(monkeypatch):
    def wins(*choice):
        games = [[*follow(deal(shuffled(seed)), Rules(3), *choice)] for seed in range(20)]
        return sum(game[-1][0].is_won for game in games)

    monkeypatch.setattr(search, "LONG_BUDGET", 1_000)  # proving a game stuck wins nothing
    small = choosing.BUDGETS[3, False]._replace(work=60_000)
    monkeypatch.setitem(choosing.BUDGETS, (3, False), small)
    assert wins(choosing.choose) >= wins() + 2
