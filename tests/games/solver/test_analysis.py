import random
from functools import cache

import pytest

from games.rules import DRAWS, Rules, legal_moves, play
from games.solver import analysis
from games.solver.analysis import Analysis, analyse
from games.solver.solving import solve
from games.solver.verdicts import Verdict
from tests.data import position, rows


@cache
def spoilt_games(draw):
    """Winnable deals, played at random until they are lost."""
    games, rules, chance = [], Rules(draw), random.Random(draw)
    for line in ([position(row)[0]] for row in rows("solved") if row["draw"] == draw):
        for _ in range(150):
            line.append(play(line[-1], chance.choice(legal_moves(line[-1], rules)), rules)[0])
        if solve(line[-1], rules, 5_000, shorten=False).verdict is Verdict.LOST:
            games.append(line)
        if len(games) == 6:
            return games
    raise AssertionError("too few games were lost")


@pytest.mark.parametrize("draw", DRAWS)
def test_last_winnable_is_the_move_before_the_losing_one(draw):
    for line in spoilt_games(draw):
        found = analyse(line, Rules(draw))
        assert (found.verdict, found.solution) == (Verdict.LOST, None)
        last = found.last_winnable
        around = [solve(board, Rules(draw), shorten=False) for board in line[last : last + 2]]
        assert [outcome.verdict for outcome in around] == [Verdict.WINNABLE, Verdict.LOST]


@pytest.mark.parametrize("nodes", [0, 7, 500, 8_000, 40_000])
def test_all_searches_share_one_budget_and_claim_only_what_they_proved(monkeypatch, nodes):
    searches = []

    def recorded(board, *arguments, **options):
        searches.append((board, solve(board, *arguments, **options)))
        return searches[-1][1]

    monkeypatch.setattr(analysis, "solve", recorded)
    for line in spoilt_games(3):
        searches.clear()
        last = analyse(line, Rules(3), nodes).last_winnable
        assert sum(outcome.nodes for _, outcome in searches) <= nodes
        assert len(searches) <= 1 + 2 * len(line).bit_length()
        won = [board for board, outcome in searches if outcome.verdict is Verdict.WINNABLE]
        assert (line[last] == won[-1]) if won else last is None


def test_a_deal_that_was_never_winnable_has_no_last_winnable():
    board, rules = position(rows("lost")[0])
    line = [board, play(board, legal_moves(board, rules)[-1], rules)[0]]
    assert analyse(line, rules) == analyse(line[:1], rules) == Analysis(Verdict.LOST, None, None)


def test_an_undecided_position_claims_nothing():
    board, rules = position(rows("solved")[0])
    assert analyse([board], rules, 10) == Analysis(Verdict.UNKNOWN, None, None)
