import pytest

from games.rules import DRAW, TURN_OVER, Rules, can_finish, deal, is_stock_secret
from games.rules.hints import advise
from tests.data import shuffled, table
from tests.games.rules.hints.following import LIMITED, follow, is_progress, named, reshuffled


def last(view, offered):
    """The most wasteful choice: it draws whenever it may."""
    return offered[-1]


def moves(board, rules, *choice):
    return [str(move) for _, advice in follow(board, rules, *choice) for move, _ in advice.plan]


@pytest.fixture(scope="module", params=LIMITED, ids=named)
def played(request):
    return request.param, [list(follow(deal(shuffled(seed)), request.param)) for seed in range(5)]


def test_games_end_in_a_win_or_stuck(played):
    for board, advice in (game[-1] for game in played[1]):
        assert board.is_won or advice.stuck


def test_games_that_differ_only_in_cards_not_yet_shown_get_the_same_advice(played):
    rules, games = played
    other_stocks = 0
    for seed, (board, advice) in enumerate(asked for game in games for asked in game):
        other = reshuffled(board, seed, rules)
        assert advise(other, rules) == advice
        assert can_finish(other, rules) == can_finish(board, rules)
        other_stocks += other.stock != board.stock
    assert other_stocks > 30


def test_a_plan_ends_at_the_first_new_card(played):
    rules, games = played
    for board, advice in (asked for game in games for asked in game):
        if is_stock_secret(board, rules) and len(board.stock) > 1 and len(advice.plan) > 1:
            assert DRAW not in [hint.move for hint in advice.plan]


@pytest.mark.parametrize("rules", LIMITED, ids=named)
def test_asking_afresh_after_every_move_ends_too(rules):
    *_, (board, advice) = follow(deal(shuffled(7)), rules, moves_at_once=1)
    assert board.is_won or advice.stuck


def test_a_game_is_not_called_stuck_while_the_stock_is_secret():
    assert advise(table("2C | 4S", "9C", stock="KD 7C"), Rules(1, 2)).move == DRAW
    assert advise(table("2C | 4S", "9C", stock="KD 7C", turn_overs=1), Rules(1, 2)).stuck


def test_a_card_that_has_gone_by_is_fetched_only_with_a_pass_left():
    board = table("2C | 7S", "9C", waste="8H 4D")
    assert advise(board, Rules(1, 2)).move == TURN_OVER
    assert advise(board, Rules(1, 1)).stuck


def test_the_last_pass_is_not_offered_when_it_can_bring_nothing():
    assert advise(table("2C | 4S", "9C", waste="8H 4D"), Rules(1, 2)).stuck


def test_no_choice_can_draw_past_the_last_chance():
    board = table("2C | 7S", "9C", stock="JD 4D 8H 3D", turn_overs=1)
    assert moves(board, Rules(1, 2), last)[:4] == ["draw", "draw", "8H>t2", "draw"]
    assert any(is_progress(board, later) for later, _ in follow(board, Rules(1, 2), last))


def test_cards_that_can_go_up_do_so_before_the_game_is_given_up():
    board = table("KC | QD", "5S", "6S", waste="9D", foundations=(0, 0, 0, 4))
    assert moves(board, Rules(1, 1), last) == ["5S>fS", "6S>fS"]
