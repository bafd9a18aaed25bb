import doctest

import pytest

import games.rules.hints
from games.rules import DRAW, DRAWS, Rules, can_finish, deal, play_line
from games.rules.hints import Advice, HintReason, advise, adviser, search
from tests.data import cases, position, shuffled, table
from tests.games.rules.hints.following import carry_out, follow, is_progress, reshuffled

ONE, THREE = Rules(1), Rules(3)


def told(board, rules=ONE):
    return [f"{move} {reason}" for move, reason in advise(board, rules).plan]


@pytest.fixture(scope="module", params=DRAWS)
def played(request):
    """Rules, and a dozen whole games played by hints."""
    rules = Rules(request.param)
    return rules, [list(follow(deal(shuffled(seed)), rules)) for seed in range(8, 20)]


def test_the_example_in_the_package_holds():
    assert doctest.testmod(games.rules.hints) == (0, 3)


@pytest.mark.parametrize("row", cases("stuck"))
def test_a_dead_position_is_stuck(row):
    advice = advise(*position(row))
    assert (advice.move, advice.stuck, advice.reason) == (None, True, HintReason.STUCK)


@pytest.mark.parametrize("row", cases("hint_draw"))
def test_a_needed_draw_is_hinted(row):
    assert advise(*position(row)).plan[0] == (DRAW, HintReason.DRAW)


@pytest.mark.parametrize("row", cases("hint_split_run", "hint_card_back_down"))
def test_a_hidden_way_forward_is_found(row):
    board, rules = position(row)
    plan = advise(board, rules).plan
    needed = HintReason.SPLIT_RUN if row["kind"] == "hint_split_run" else HintReason.BRING_DOWN
    assert needed in [hint.reason for hint in plan]
    assert is_progress(board, carry_out(board, plan, rules))
    assert any(is_progress(board, later) for later, _ in follow(board, rules, moves_at_once=1))


def test_the_deepest_column_is_opened_first():
    assert told(table("2C | 8H", "3C 4C | 8D", "9S")) == ["8D>t3 turn_up"]


def test_a_column_is_emptied_only_for_a_king():
    others = ["5C | 3H", "6C | 3D", "7C | 5H", "8C | 5D"]
    assert advise(table("8H", "9S", "2C | JH", *others), ONE).stuck
    assert told(table("8H", "9S", "2C | KH", *others)) == ["8H>t2 empty_column", "KH>t1 move_king"]


def test_the_waste_is_turned_over_for_a_card_that_has_gone_by():
    board = table("2C | 7S", "9C", waste="8H 4D")
    assert told(board) == ["draw turn_over", "draw draw", "8H>t2 play_waste", "7S>t2 turn_up"]


def test_a_waste_card_that_leads_nowhere_does_not_hide_that_the_game_is_stuck():
    assert advise(table("2C | 4S", "9C", waste="8H"), ONE).stuck


def test_several_cards_come_down_when_one_is_not_enough():
    board = table("KC | 4H", "7S", foundations=(5, 6, 0, 0))
    assert told(board) == ["6D>t2 bring_down", "5C>t2 bring_down", "4H>t2 turn_up"]


def test_a_safe_card_goes_up_as_the_draws_pass_it():
    board = table("2C | 7S", "9C", stock="8H AD")
    assert told(board)[:3] == ["draw draw", "AD>fD to_foundation", "draw draw"]


def test_with_draw_three_a_card_is_taken_to_bring_another_within_reach():
    board = table("2C | 7S", "9C", "QD", stock="5D 5H 8H JS 3C 3S")
    moved = [move for move in told(board, THREE) if not move.startswith("draw")]
    assert moved == ["JS>t3 play_waste", "8H>t2 play_waste", "7S>t2 turn_up"]


def test_a_won_game_is_not_stuck():
    advice = advise(table(foundations=(13, 13, 13, 13)), ONE)
    assert (advice.plan, advice.stuck, advice.reason) == ((), False, HintReason.WON)


def test_a_search_that_runs_out_of_budget_claims_nothing(monkeypatch):
    monkeypatch.setattr(search, "LONG_BUDGET", 2)
    advice = advise(table("2C | 4S", "9C", waste="7C 8H"), ONE)
    assert advice == Advice((), stuck=False)
    assert advice.reason is HintReason.NO_HINT


def test_a_long_plan_is_cut_after_a_card_leaves_the_talon(monkeypatch):
    monkeypatch.setattr(adviser, "LONGEST_PLAN", 4)
    board = table("2C | 6D", "9C", stock="8H 4D 7S")
    assert told(board) == ["draw draw", "draw draw", "draw draw", "8H>t2 play_waste"]


def test_the_choice_is_the_callers():
    board = table("2C | 8H", "3C 4C | 8D", "9S")
    assert str(advise(board, ONE, lambda view, offered: offered[-1]).move) == "8H>t3"


def test_games_by_hints_end_in_a_win_or_stuck(played):
    endings = {game[-1][1].reason for game in played[1]}
    assert endings == {HintReason.WON, HintReason.STUCK}


def test_every_plan_makes_progress_and_stops_at_a_turn_up(played):
    rules, games = played
    for board, advice in (asked for game in games for asked in game[:-1]):
        later, steps = play_line(board, [hint.move for hint in advice.plan], rules)
        assert len(steps) < 100
        assert is_progress(board, later) or len(later.talon) < len(board.talon)
        assert not any(step.turned_up for step in steps[:-1])


def test_a_game_that_can_be_finished_is_finished(played):
    rules, games = played
    endgames = [asked for game in games for asked in game if can_finish(asked[0], rules)]
    assert endgames
    for board, advice in endgames:
        assert carry_out(board, advice.plan, rules).is_won


def test_hints_do_not_peek(played):
    rules, games = played
    for board, advice in (asked for game in games[:5] for asked in game):
        assert advise(reshuffled(board, seed=1), rules) == advice


@pytest.mark.parametrize("draw", DRAWS)
def test_asking_afresh_after_every_move_ends_too(draw):
    for seed in range(3):
        *_, (board, advice) = follow(deal(shuffled(seed)), Rules(draw), moves_at_once=1)
        assert board.is_won or advice.stuck
