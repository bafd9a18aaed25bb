import pytest

from games.rules import Rules, legal_moves, play
from games.solver import analysis as searching
from games.solver.analysis import Analysis, analyse
from games.solver.proof import prove
from games.solver.solving import solve
from games.solver.verdicts import Verdict
from tests.data import position, rows
from tests.games.solver.lines import RULES, spoilt_games


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_last_winnable_is_the_move_before_the_losing_one(rules):
    for line, _ in spoilt_games(rules):
        found = analyse(line, rules)
        assert (found.verdict, found.solution) == (Verdict.LOST, None)
        last = found.last_winnable
        around = [solve(board, rules, shorten=False) for board in line[last : last + 2]]
        assert [outcome.verdict for outcome in around] == [Verdict.WINNABLE, Verdict.LOST]


@pytest.mark.parametrize("nodes", [0, 7, 500, 8_000, 40_000])
def test_all_searches_share_one_budget_and_claim_only_what_they_proved(monkeypatch, nodes):
    searches = []

    def recorded(board, *arguments, **options):
        searches.append((board, prove(board, *arguments, **options)))
        return searches[-1][1]

    monkeypatch.setattr(searching, "prove", recorded)
    for line, _ in spoilt_games(Rules(3)):
        searches.clear()
        last = analyse(line, Rules(3), nodes).last_winnable
        assert sum(outcome.nodes for _, outcome in searches) <= nodes
        assert len(searches) <= 4 + 3 * len(line).bit_length()
        won = [board for board, outcome in searches if outcome.verdict is Verdict.WINNABLE]
        assert (line[last] == won[-1]) if won else last is None


def test_a_deal_that_was_never_winnable_has_no_last_winnable():
    board, rules = position(rows("lost")[0])
    line = [board, play(board, legal_moves(board, rules)[-1], rules)[0]]
    assert analyse(line, rules) == analyse(line[:1], rules) == Analysis(Verdict.LOST, None, None)


def test_an_undecided_position_claims_nothing():
    board, rules = position(rows("solved")[0])
    assert analyse([board], rules, 10) == Analysis(Verdict.UNKNOWN, None, None)
