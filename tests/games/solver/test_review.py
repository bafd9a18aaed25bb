import pytest

from games.rules import DRAW, TURN_OVER, Rules, deal, legal_moves, play, play_line
from games.rules.hints import advise
from games.solver import analysis as searching
from games.solver import review as reviewing
from games.solver.choosing import choose
from games.solver.proof import prove
from games.solver.review import review
from games.solver.short.effort import Effort
from games.solver.solving import decide, solve
from games.solver.verdicts import Review, Verdict
from tests.data import position, rows, shuffled
from tests.games.solver.lines import RULES, line_of, spoilt_games


@pytest.fixture(autouse=True)
def less_effort(monkeypatch):
    monkeypatch.setattr(reviewing, "FOR_REVIEW", Effort())


@pytest.fixture
def searches(monkeypatch):
    proofs = []

    def recorded(*arguments):
        proofs.append(prove(*arguments))
        return proofs[-1]

    monkeypatch.setattr(searching, "prove", recorded)
    monkeypatch.setattr(reviewing, "prove", recorded)
    return proofs


def test_a_turning_point_comes_with_its_proofs():
    foreseen = set()
    for rules in RULES:
        for line, moves in spoilt_games(rules):
            found = review(line, moves, rules)
            point = found.turning_point
            assert (found.deal, found.end) == (Verdict.WINNABLE, Verdict.LOST)
            assert point.played == moves[point.at] != point.better == point.solution[0]
            assert play_line(line[point.at], point.solution, rules)[0].is_won
            assert decide(line[point.at + 1], rules).verdict is Verdict.LOST
            assert found.par <= point.at + len(point.solution)
            assert found.par <= len(solve(line[0], rules).solution)

            hint = advise(line[point.at], rules, choose).move
            hinted = hint and decide(play(line[point.at], hint, rules)[0], rules).verdict
            assert point.foreseeable == (hinted is Verdict.WINNABLE)
            assert point.better == hint or not point.foreseeable
            foreseen.add(point.foreseeable)
    assert foreseen == {True, False}


def test_a_deal_that_was_lost_from_the_start_has_no_turning_point():
    board, rules = position(rows("lost")[0])
    moves = legal_moves(board, rules)[-1:]
    expected = Review(Verdict.LOST, Verdict.LOST, None, None)
    assert review(line_of(board, moves, rules), moves, rules) == expected
    assert review([board], [], rules) == expected


def test_a_game_given_up_while_it_could_be_won_has_a_par_and_no_turning_point():
    board, rules = position(rows("solved")[0])
    solution = solve(board, rules).solution
    for moves in (solution[:30], ()):
        found = review(line_of(board, moves, rules), moves, rules)
        assert (found.deal, found.end) == (Verdict.WINNABLE, Verdict.WINNABLE)
        assert (found.turning_point, found.par <= len(solution)) == (None, True)


def test_par_is_never_more_than_the_players_own_win(monkeypatch):
    board, rules = position(rows("solved")[0])
    moves = solve(board, rules).solution
    monkeypatch.setattr(reviewing, "FOR_REVIEW", None)
    assert len(solve(board, rules, shorten=False).solution) > len(moves)
    expected = Review(Verdict.WINNABLE, Verdict.WINNABLE, len(moves), None)
    assert review(line_of(board, moves, rules), moves, rules) == expected


def test_a_win_gets_a_par_even_if_the_budget_cannot_decide_its_deal():
    board, rules = position(rows("solved")[0])
    moves = solve(board, rules, shorten=False).solution
    found = review(line_of(board, moves, rules), moves, rules, nodes=0)
    assert (found.deal, found.end) == (Verdict.WINNABLE, Verdict.WINNABLE)
    assert found.par < len(moves)


@pytest.mark.parametrize("nodes", [0, 50, 2_000, 40_000])
def test_all_searches_share_one_budget_and_claim_only_what_they_proved(searches, nodes):
    rules = Rules(3)
    for line, moves in spoilt_games(rules)[:2]:
        searches.clear()
        found = review(line, moves, rules, nodes)
        assert sum(proof.nodes for proof in searches) <= nodes
        assert found.deal is not Verdict.LOST
        assert found.end is not Verdict.WINNABLE
        if point := found.turning_point:
            assert decide(line[point.at + 1], rules).verdict is Verdict.LOST


def test_a_very_long_game_takes_few_searches(searches):
    rules = Rules(1)
    line, moves = spoilt_games(rules)[0]
    at = review(line, moves, rules).turning_point.at
    circle = [DRAW] * 24 + [TURN_OVER]
    searches.clear()
    found = review(line_of(line[0], circle, rules)[:-1] * 400 + line, circle * 400 + moves, rules)
    assert found.turning_point.at == 10_000 + at
    assert len(searches) < 50


def test_boards_and_moves_must_match():
    with pytest.raises(ValueError, match="one board more"):
        review([deal(shuffled(0))] * 2, [], Rules())
