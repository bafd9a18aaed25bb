from concurrent.futures import ThreadPoolExecutor

import pytest

from games.rules import ALL_CARDS, DRAW, DRAWS, Board, Rules, Scoring, deal
from games.rules.hints import advise
from games.rules.hints.state import view_of
from games.solver import choosing
from games.solver.choosing import choose
from games.solver.solving import solve
from tests.data import cases, position, shuffled, table
from tests.games.rules.hints.following import (
    LIMITED,
    carry_out,
    follow,
    is_progress,
    named,
    reshuffled,
)


@pytest.fixture(autouse=True)
def small_budgets(monkeypatch):
    small = {mode: budget._replace(work=20_000) for mode, budget in choosing.BUDGETS.items()}
    monkeypatch.setattr(choosing, "BUDGETS", small)


@pytest.mark.parametrize("rules", [*map(Rules, DRAWS), *LIMITED], ids=named)
def test_strong_hints_end_the_game_and_do_not_peek(rules):
    departures = 0
    for seed in range(2):
        for board, advice in follow(deal(shuffled(seed)), rules, choose):
            assert advise(reshuffled(board, seed, rules), rules, choose) == advice
            departures += advice != advise(board, rules)
        assert board.is_won or advice.stuck
    assert departures


@pytest.mark.parametrize("row", cases("hint_draw", "hint_split_run", "hint_card_back_down"))
def test_strong_hints_find_a_hidden_way_forward(row):
    board, rules = position(row)
    assert is_progress(board, carry_out(board, advise(board, rules, choose).plan, rules))


@pytest.mark.parametrize(
    "text",
    [
        "3HJD4D8SAH5D|KHQC6C7HTS|5102|:KCQHJSTH9S8H7S6H|:KDQSJHTC9D8C7D6S5H4S3D|:"
        "|:7C6D5S4H3S2H|:8D|KS:QDJCTD9C|2D:9H",
        "7H3S8HAC3CTHQH|JC2D9C7C4D|0162|:KS|:KDQSJHTS9H8S7D6S5D4C3D2C|:|:KHQCJDTC9D8C"
        "|QD:JSTD9S8D7S6D5C|KC:4S|6C:5S",
    ],
)
def test_strong_hints_keep_a_win_that_the_simplest_plan_throws_away(text):
    def verdict_after(*choice):
        later = carry_out(board, advise(board, rules, *choice).plan, rules)
        return solve(later, rules, shorten=False).verdict

    board, rules = Board.from_text(text), Rules(3)
    assert (verdict_after(), verdict_after(choose)) == ("lost", "winnable")


def test_under_a_limit_drawing_past_a_card_that_fits_is_a_choice():
    def passes_a_card_by(board, advice):
        return advice.move == DRAW and advise(board, rules).move != DRAW

    rules = Rules(1, 3)
    games = [follow(deal(shuffled(seed)), rules, choose) for seed in range(3)]
    assert any(passes_a_card_by(*asked) for game in games for asked in game)


def test_vegas_is_played_for_cards_and_other_games_for_a_win():
    def hints(rules):
        return [advise(board, rules, choose) for board in boards]

    vegas = Rules(1, scoring=Scoring.VEGAS)
    boards = [board for seed in range(3) for board, _ in follow(deal(shuffled(seed)), vegas)]
    assert hints(vegas) != hints(Rules(1, 1))


def test_threads_get_the_hints_that_one_thread_gets():
    def hint(seed):
        return advise(deal(shuffled(seed)), Rules(3), choose)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(hint, range(24))) == [hint(seed) for seed in range(24)]


def test_a_board_with_cards_missing_is_refused():
    with pytest.raises(ValueError, match="each card once"):
        advise(table("2C | 8H", "3C 4C | 8D", "9S"), Rules(), choose)


def test_a_talon_longer_than_any_deals_is_refused():
    board = table("2C | 8H", "3C 4C | 8D", "9S", stock=" ".join(map(str, ALL_CARDS[26:51])))
    with pytest.raises(ValueError, match="24 cards at most"):
        advise(board, Rules(), choose)


def test_an_outline_that_turns_nothing_up_is_refused():
    view = view_of(deal(shuffled(0)), Rules())
    with pytest.raises(ValueError, match="turning a card up"):
        choose(view, [(card,) for card in view.state.talon])
