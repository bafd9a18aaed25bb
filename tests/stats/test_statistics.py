from urllib.parse import quote
from uuid import uuid4

import pytest

from tests.stats.results import SOLVED, deal_solved, give_up, newcomer, player_of, win

BLANK = {
    "played": 0,
    "won": 0,
    "unfinished": 0,
    "win_rate": None,
    "best_time_ms": None,
    "fewest_moves": None,
    "average_time_ms": None,
    "average_moves": None,
    "current_streak": 0,
    "best_streak": 0,
    "best_score": None,
    "bank": None,
    "records": {"time": None, "moves": None, "score": None},
}
UNRANKED = {"ranks": {"wins": None, "time": None, "moves": None}, "skill": None}


def stats(api):
    return api.get("me/stats/").ok()


def test_a_newcomer_has_zeros_and_nulls(api):
    blank = BLANK | UNRANKED
    assert stats(api) == {
        "player": api.player,
        "total": BLANK,
        "draw1": blank,
        "draw3": blank,
        "limited": [],
    }


def test_only_a_game_that_was_started_and_has_ended_counts(api):
    api.deal()
    api.act(api.deal(), "abandon").ok()
    api.play(api.deal(), "draw")
    assert stats(api)["total"] == BLANK
    api.deal()
    assert stats(api)["total"] == BLANK | {"played": 1, "unfinished": 1, "win_rate": 0}


def test_bests_and_averages_are_over_all_wins_and_records_over_ranked_ones(api):
    player = player_of(api)
    win(newcomer("rival"), ms=1000, moves=200)
    ranked = str(win(player, ms=100_000, moves=121).id)
    win(player, ms=50_001, moves=104, forfeit="known_deal")
    win(player, ms=90_000, moves=150, draw=3, pauses=99)
    give_up(player, ms=10, moves=1)
    answer = stats(api)
    assert answer["draw1"] == {
        "played": 3,
        "won": 2,
        "unfinished": 1,
        "win_rate": 2 / 3,
        "best_time_ms": 50_001,
        "fewest_moves": 104,
        "average_time_ms": 75_000,
        "average_moves": 112.5,
        "current_streak": 0,
        "best_streak": 2,
        "best_score": None,
        "bank": None,
        "records": {
            "time": {"value": 100_000, "game": ranked},
            "moves": {"value": 121, "game": ranked},
            "score": None,
        },
        "skill": None,
        "ranks": {
            "wins": {"rank": 1, "value": 1},
            "time": {"rank": 2, "value": 100_000},
            "moves": {"rank": 1, "value": 121},
        },
    }
    assert answer["draw3"]["ranks"]["time"] is None
    assert (answer["total"]["won"], answer["total"]["average_moves"]) == (3, 125)


def test_each_draw_mode_and_the_total_have_streaks_of_their_own(api):
    for end, draw in [(win, 1), (win, 3), (win, 3), (win, 1), (give_up, 3), (win, 1)]:
        end(player_of(api), draw=draw)
    answer = stats(api)
    assert [
        (answer[block]["current_streak"], answer[block]["best_streak"])
        for block in ("total", "draw1", "draw3")
    ] == [(1, 4), (3, 3), (0, 2)]


def test_a_game_really_played_is_ranked_at_once(api, clock):
    first, *rest = SOLVED["solution"].split()
    game = api.play(deal_solved(api), first)
    clock.advance(seconds=90)
    api.play(game, " ".join(rest))
    assert stats(api)["draw1"]["ranks"] == {
        "wins": {"rank": 1, "value": 1},
        "time": {"rank": 1, "value": 90_000},
        "moves": {"rank": 1, "value": 1 + len(rest)},
    }


def test_anyone_finds_a_player_by_id_or_by_name_in_any_case(api, visitor):
    win(player_of(api.register("Маша.K")))
    for name in ("Маша.K", "маша.k", "МАША.K", api.player["id"], api.player["id"].upper()):
        assert visitor.get(f"players/{quote(name)}/stats/").ok() == stats(api)


@pytest.mark.parametrize("name", ["nobody", str(uuid4()), "a%00b", "x" * 300], ids=range(4))
def test_an_unknown_player(visitor, name):
    visitor.get(f"players/{name}/stats/").problem(404, "not_found")


def test_my_statistics_need_a_token(visitor):
    visitor.get("me/stats/").problem(401, "unauthenticated")
