"""A win is replayed through the rules, so bad pruning can show only as a false `lost`."""

import random
from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

from games.rules import DRAWS, PASSES, Board, Rules, deal, legal_moves, play
from games.solver.positions import ALL_PRUNING, Pruning
from games.solver.proof import prove
from games.solver.solving import solve
from games.solver.verdicts import Verdict
from tests.data import position, rows, shuffled
from tests.games.solver.exhaustive import can_be_won, late_board

NO_PRUNING = Pruning(0)
SWITCHES = {
    "none": NO_PRUNING,
    **{f"without {rule.name}": ALL_PRUNING & ~rule for rule in Pruning},
    **{f"only {rule.name}": rule for rule in Pruning},
}


def decide(board, draw, pruning=ALL_PRUNING, nodes=30_000):
    return solve(board, Rules(draw), nodes, shorten=False, pruning=pruning)


@cache
def lost_boards(draw):
    """Late positions, and positions after careless play, that the solver calls lost."""
    boards = [late_board(seed) for seed in range(300)]
    for seed in range(100):
        board, chance = deal(shuffled(seed)), random.Random(seed)
        for _ in range(chance.randint(20, 120)):
            board, _ = play(board, chance.choice(legal_moves(board, Rules(draw))), Rules(draw))
        boards.append(board)
    return [board for board in boards if decide(board, draw).verdict is Verdict.LOST]


@pytest.mark.parametrize("draw", DRAWS)
def test_verdicts_agree_with_an_exhaustive_search(draw):
    agreed = Counter()
    for board in map(late_board, range(250)):
        verdict = decide(board, draw).verdict
        truth = can_be_won(board, Rules(draw), 1500 if verdict is Verdict.LOST else 200)
        if truth is not None:
            assert verdict is (Verdict.WINNABLE if truth else Verdict.LOST), board.to_text()
            agreed[truth] += 1
    assert min(agreed[True], agreed[False]) >= 20


@pytest.mark.parametrize("draw", DRAWS)
@pytest.mark.parametrize("switch", SWITCHES)
def test_a_loss_stands_with_rules_switched_off(draw, switch):
    verdicts = Counter(decide(board, draw, SWITCHES[switch]).verdict for board in lost_boards(draw))
    assert verdicts[Verdict.WINNABLE] == 0
    assert verdicts[Verdict.LOST] >= 50


@pytest.mark.parametrize("switch", SWITCHES)
def test_no_rule_needs_another_to_keep_a_win(switch):
    outcomes = [
        solve(*position(row), 30_000, shorten=False, pruning=SWITCHES[switch])
        for row in rows("solved")[::15]
    ]
    verdicts = Counter(outcome.verdict for outcome in outcomes)
    assert verdicts[Verdict.LOST] == 0
    assert verdicts[Verdict.WINNABLE] >= 12


@pytest.mark.parametrize("rule", ALL_PRUNING & ~Pruning.DEADLOCKS, ids=lambda rule: rule.name)
def test_each_rule_saves_nodes(rule):
    def nodes(pruning):
        boards = [position(row)[0] for row in rows("lost") if row["draw"] == 3]
        return sum(decide(board, 3, pruning, 100_000).nodes for board in boards)

    assert nodes(ALL_PRUNING) < nodes(ALL_PRUNING & ~rule)


@pytest.mark.parametrize("row", rows("narrow"), ids=lambda row: row["needs"])
def test_a_win_that_needs_a_rare_kind_of_move_is_found(row):
    """Each board was found as one that the solver calls lost once it is denied that kind."""
    assert decide(Board.from_text(row["board"]), row["draw"]).verdict is Verdict.WINNABLE


@pytest.mark.parametrize("draw", DRAWS)
@pytest.mark.parametrize("passes", PASSES)
def test_under_a_limit_each_rule_off_and_alone_agrees_with_an_exhaustive_search(draw, passes):
    """Each close call can be won until one more tap on the stock. They were picked from
    `limited_board` as small enough to exhaust.
    """

    def verdicts(board):
        return {prove(board, rules, 10**6, pruning).verdict for pruning in SWITCHES.values()}

    rules = Rules(draw, passes)
    calls = [row for row in rows("close_calls") if (row["draw"], row["passes"]) == (draw, passes)]
    assert len(calls) >= 10
    for board in (Board.from_text(row["board"]) for row in calls):
        assert solve(board, rules, shorten=False).solution
        first = replace(board, stock=board.talon[::-1], waste=(), turn_overs=0)
        assert verdicts(board) == verdicts(first) == {Verdict.WINNABLE}, board.to_text()
        later, _ = play(board, legal_moves(board, rules)[-1], rules)
        assert can_be_won(later, rules, 1000) is False
        assert verdicts(later) == {Verdict.LOST}, later.to_text()


@pytest.mark.parametrize("rule", [Pruning.DEADLOCKS, Pruning.SAFE_TALON, Pruning.BETTER_WASTE])
def test_a_rule_saves_nodes_under_a_limit(rule):
    def nodes(pruning):
        lost = [position(row) for row in rows("limited") if row["verdict"] == "lost"]
        return sum(prove(board, rules, 20_000, pruning).nodes for board, rules in lost)

    assert nodes(ALL_PRUNING) < nodes(ALL_PRUNING & ~rule)
