from functools import partial
from statistics import mean

import pytest

from games.rules import DRAW, DRAWS, TURN_OVER, Rules, deal, play
from games.solver.hints import chances as module
from tests.data import cases, position, shuffled
from tests.games.rules.hints.following import follow, named, reshuffled

SOME_RULES = [*map(Rules, DRAWS), Rules(1, 3), Rules(3, scoring="vegas")]


chances = partial(module.chances, work=1_000_000)


def line(seed, rules):
    boards = [deal(shuffled(seed))]
    for _, advice in follow(boards[0], rules):
        for move, _ in advice.plan:
            boards.append(play(boards[-1], move, rules)[0])
    return boards


@pytest.mark.parametrize("rules", SOME_RULES, ids=named)
def test_each_board_gets_a_chance_and_the_last_one_is_certain(rules):
    for boards in (line(seed, rules) for seed in range(4)):
        curve = chances(boards, rules)
        assert len(curve) == len(boards)
        assert all(0 <= chance <= 1 for chance in curve)
        assert curve[-1] == pytest.approx(int(boards[-1].is_won), abs=0.01)


@pytest.mark.parametrize("rules", SOME_RULES, ids=named)
def test_chances_use_no_hidden_card(rules):
    boards = line(1, rules)
    others = [reshuffled(board, seed, rules) for seed, board in enumerate(boards)]
    assert others != boards
    assert chances(others, rules) == chances(boards, rules)


def test_a_dead_position_has_no_chance():
    for board, rules in map(position, cases("stuck")):
        assert chances([board], rules) == [0]


@pytest.mark.parametrize(("rules", "rate"), [(Rules(1), 0.76), (Rules(1, 1), 0.06)])
def test_deals_are_given_about_the_share_that_hints_win(monkeypatch, rules, rate):
    monkeypatch.setattr(module, "MOST_GUESSES", 8)
    openings = [module.chances([deal(shuffled(seed))], rules)[0] for seed in range(100)]
    assert mean(openings) == pytest.approx(rate, abs=0.05)


@pytest.mark.parametrize("draw", DRAWS)
def test_a_position_has_the_same_chance_however_long_the_game_is(draw):
    rules = Rules(draw)
    boards = line(0, rules)
    idle = boards[:1]
    for _ in range(25 * 9 * 10):
        idle.append(play(idle[-1], DRAW if idle[-1].stock else TURN_OVER, rules)[0])
    short, long = chances(boards, rules), chances(idle + boards, rules)
    assert long[len(idle) :] == short
    assert set(long[: len(idle)]) == {short[0]}
    assert chances(boards[:20], rules) == short[:20]


def test_a_line_of_very_many_views_is_interpolated(monkeypatch):
    rolled_out, chance = [], module._chance
    monkeypatch.setattr(module, "MOST_VIEWS", 10)
    monkeypatch.setattr(module, "_chance", lambda *given: rolled_out.append(1) or chance(*given))
    boards = line(0, Rules())
    curve = chances(boards + boards[::-1], Rules())
    assert len(rolled_out) == 10
    assert curve == curve[::-1]
    assert curve[len(boards)] == boards[-1].is_won
