import random
import statistics
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from games.rules import DRAWS, Rules, UnreadableError, deal, parse_line, play, play_line
from games.rules.piles import FOUNDATIONS
from games.solver import solving
from games.solver.short.effort import Effort
from games.solver.solution import moves_of
from games.solver.solving import decide, solve, solve_shortest
from games.solver.verdicts import Outcome, Verdict
from tests.data import cases, position, rows, shuffled, table


def wins(board, moves, rules):
    return play_line(board, moves, rules)[0].is_won


def test_deals_that_two_other_solvers_proved_lost_are_lost():
    assert {solve(*position(row)).verdict for row in rows("lost")} == {Verdict.LOST}


def test_deals_that_another_solver_won_are_won():
    for board, rules in map(position, rows("solved")):
        assert wins(board, solve(board, rules, shorten=False).solution, rules)


def test_no_position_on_another_solvers_winning_line_is_lost():
    chance = random.Random(0)
    for row in rows("solved")[::4]:
        board, rules = position(row)
        for gesture in parse_line(row["solution"]):
            board, step = play(board, gesture, rules)
            if step.source in FOUNDATIONS or chance.random() < 0.03:
                verdict = solve(board, rules, 100_000, shorten=False).verdict
                assert verdict is not Verdict.LOST, board.to_text()


@pytest.mark.parametrize("draw", DRAWS)
def test_a_card_comes_down_from_its_foundation_when_nothing_else_wins(draw):
    board = table("JH TH | QH", "KH", "KC", "KD", foundations=(12, 12, 9, 13))
    rules = Rules(draw)
    assert wins(board, solve(board, rules).solution, rules)
    board = table("QH KH TH | JH", foundations=(13, 13, 9, 13))
    solution = solve(board, rules).solution
    assert wins(board, solution, rules)
    assert sum(move.source in FOUNDATIONS for move in solution) >= 3


@pytest.mark.parametrize("row", cases("stuck"))
def test_a_stuck_game_is_lost(row):
    assert solve(*position(row)).verdict is Verdict.LOST


@pytest.mark.parametrize(("draw", "most"), [(1, 122), (3, 110)])
def test_solutions_are_short(draw, most):
    lengths, rules = [], Rules(draw)
    for board, _ in [position(row) for row in rows("solved") if row["draw"] == draw][:15]:
        solution = solve(board, rules).solution
        assert wins(board, solution, rules)
        assert len(solution) <= len(solve(board, rules, shorten=False).solution)
        lengths.append(len(solution))
    assert statistics.median(lengths) <= most


@pytest.mark.parametrize("draw", DRAWS)
def test_a_game_under_way_gets_a_short_solution_too(draw):
    rules = Rules(draw)
    for row in [row for row in rows("solved") if row["draw"] == draw][:10]:
        line = parse_line(row["solution"])
        board, _ = play_line(position(row)[0], line[: len(line) // 2], rules)
        solution = solve(board, rules).solution
        assert wins(board, solution, rules)
        assert len(solution) <= len(line) - len(line) // 2 + 5


def test_verdicts_under_a_limit_are_those_of_a_plain_search():
    for row in rows("limited"):
        board, rules = position(row)
        outcome = solve(board, rules)
        assert outcome.verdict == row["verdict"]
        assert outcome.solution is None or wins(board, outcome.solution, rules)


def test_no_position_on_a_winning_line_under_a_limit_is_lost():
    for row in [row for row in rows("limited") if "solution" in row][::2]:
        board, rules = position(row)
        for gesture in parse_line(row["solution"]):
            board, _ = play(board, gesture, rules)
            assert decide(board, rules, 20_000).verdict is not Verdict.LOST, board.to_text()


def test_the_passes_already_made_count():
    board = next(
        later
        for row in rows("limited")
        if (row["draw"], row["passes"], row["verdict"]) == (1, 1, "lost")
        and decide(later := position(row)[0], Rules(1, 2)).verdict is Verdict.WINNABLE
    )
    verdicts = [decide(replace(board, turn_overs=made), Rules(1, 3)).verdict for made in range(3)]
    assert verdicts == [Verdict.WINNABLE, Verdict.WINNABLE, Verdict.LOST]


def test_deciding_gives_the_same_proof_with_no_solution():
    for board, rules in map(position, rows("lost")[:3] + rows("solved")[:3] + rows("limited")[::9]):
        assert decide(board, rules) == replace(solve(board, rules, shorten=False), solution=None)


def test_more_effort_never_gives_a_longer_solution(monkeypatch):
    monkeypatch.setattr(solving, "THOROUGH", Effort((3_000,), 3_000))
    saved = []
    for board, rules in map(position, rows("solved")[::20]):
        shortest = solve_shortest(board, rules).solution
        assert wins(board, shortest, rules)
        saved.append(len(solve(board, rules).solution) - len(shortest))
    assert min(saved) >= 0 < sum(saved)


def test_a_won_game_needs_no_moves():
    assert solve(table(foundations=(13,) * 4), Rules()) == Outcome(Verdict.WINNABLE, 0, ())


def test_a_budget_is_kept_and_a_larger_one_gives_the_same_proof():
    for board, rules in map(position, rows("lost")[::4] + rows("solved")[::30]):
        proof = solve(board, rules, shorten=False)
        assert solve(board, rules, proof.nodes, shorten=False) == proof
        for nodes in {0, proof.nodes // 2, proof.nodes - 1} if proof.nodes else ():
            cut = solve(board, rules, nodes)
            assert (cut.verdict, cut.solution) == (Verdict.UNKNOWN, None)
            assert cut.nodes <= nodes


def test_threads_find_what_one_thread_finds():
    def outcome(seed):
        return solve(deal(shuffled(seed)), Rules(3), 50_000)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(outcome, range(12))) == [outcome(seed) for seed in range(12)]


def test_a_board_with_a_card_missing_is_refused():
    board = deal(shuffled(0))
    with pytest.raises(UnreadableError, match=f"Missing cards: {board.stock[0]}"):
        solve(replace(board, stock=board.stock[1:]), Rules())


def test_a_line_that_does_not_win_never_leaves_the_solver():
    with pytest.raises(RuntimeError, match="does not win"):
        moves_of([], deal(shuffled(0)), Rules())
