"""Rated games add up to a skill. Their luck is chosen here, and judged in the games' tests."""

import random

import pytest

from games.services.deletion import delete_game
from games.services.ending import set_disqualified
from kosynka.players.bans import set_banned
from stats import recount
from stats.models import StoredLeaderboard
from tests.stats.checks import check_against_a_naive_recount, check_against_a_rebuild
from tests.stats.results import MERGED, give_up, judge, newcomer, player_of, rate, win
from tests.stats.test_leaderboards import board, lines, walk


def skill(api, draw=1):
    return api.get("me/stats/").ok()[f"draw{draw}"]["skill"]


def rate_ten(player, luck):
    return [rate(player, True, luck) for _ in range(10)]


def test_skill_is_the_mean_result_with_luck_taken_out(api):
    player = player_of(api)
    win(player)
    assert skill(api) is None
    rate(player, True, -0.25)
    assert skill(api) == {"games": 1, "win_rate": 1, "margin": 0.6, "rank": None}
    for won, luck in [(False, 0.5), (True, 0.5), (False, -0.25)]:
        rate(player, won, luck)
    assert skill(api) == {"games": 4, "win_rate": 0.375, "margin": 0.3, "rank": None}
    rate(player, False, 0.1, draw=3)
    assert skill(api, 3)["win_rate"] == 0


def test_a_disqualification_never_raises_skill(api):
    player = player_of(api)
    games = [rate(player, True, 0.25), rate(player, False, 0.5), rate(player, True, 0)]
    for game in games[:2]:
        set_disqualified(game, True)
    assert skill(api)["win_rate"] == pytest.approx((0 - 0.5 + 1) / 3)


def test_the_leaderboard_takes_ten_games_in_the_period(api, clock):
    player, weak = player_of(api.register("masha")), newcomer("weak")
    rate_ten(weak, 0.9), rate_ten(newcomer("strong"), 0.1)
    for _ in range(9):
        rate(player, True, 0.25)
    everyone = f"players={player.id},{weak.id}"
    for query, total in (("", 2), ("around=me", 2), (everyone, 1)):
        answer = board(api, f"skill/?{query}")
        assert (len(answer["results"]), answer["total"], answer["me"]) == (total, total, None)
    assert api.get("me/export/").ok()["skill_standings"] == []
    clock.advance(days=4)  # Monday
    rate(player, True, 0.25)
    ranked = [(1, "strong", 710), (2, "masha", 560), (3, "weak", 0)]
    for query in ("limit=1", "period=month", "clean=true", "around=me"):
        assert walk(api, board(api, f"skill/?{query}")) == ranked
    assert lines(board(api, "skill/?period=week")) == []
    assert board(api, "skill/?period=week&date=2026-12-24")["total"] == 2
    for query in ("", everyone):
        me = board(api, f"skill/?{query}")["me"]
        assert (me["games"], me["win_rate"]) == (10, 0.75)
    assert skill(api)["rank"] == 2
    export = api.get("me/export/").ok()
    rows = [(row["period"], row["value"], row["games"]) for row in export["skill_standings"]]
    assert rows == [("all", 560, 10), ("month", 560, 10)]
    assert "skill" not in {row["metric"] for row in export["standings"] + export["other_standings"]}


@pytest.mark.parametrize("query", ["period=day", "period=daily", "passes=3"])
def test_a_skill_leaderboard_that_does_not_exist(visitor, query):
    answer = visitor.get(f"leaderboards/skill/?{query}").problem(400, "invalid")
    assert list(answer["errors"]) == [query.split("=")[0]]


def test_the_table_that_the_last_release_reads_has_no_metric_that_it_lacks(db):
    rate_ten(newcomer("masha"), 0)
    assert {row.metric for row in StoredLeaderboard.objects.all()} == {"wins", "time", "moves"}


def test_the_history_gives_the_skill_after_each_game(api):
    player = player_of(api)
    assert api.get("me/skill/").ok() == {"results": [], "next": None}
    games = [rate(player, True, 0.5), rate(player, False, -0.25), rate(player, True, 0.25)]
    win(player), rate(player, True, 0, draw=3), rate(player, True, 0, **MERGED)
    first = api.get("me/skill/?limit=2").ok()
    rate(player, False, 0.5)  # between two pages
    second = api.get(first["next"]).ok()
    fields = "game", "won", "luck", "result", "games", "win_rate"
    assert [tuple(map(row.get, fields)) for row in first["results"] + second["results"]] == [
        (str(games[2].id), True, 0.25, 0.75, 3, 0.5),
        (str(games[1].id), False, -0.25, 0.25, 2, 0.375),
        (str(games[0].id), True, 0.5, 0.5, 1, 0.5),
    ]
    assert second["next"] is None
    api.get(first["next"] + "&draw=3").problem(400, "invalid")


def test_a_game_judged_during_a_recount_counts_once(
    db, monkeypatch, django_capture_on_commit_callbacks
):
    player, short_transaction = newcomer("masha"), recount.short_transaction
    waiting = give_up(player, rated=True)
    rate_ten(player, 0.25)

    def interrupted():
        monkeypatch.setattr(recount, "short_transaction", short_transaction)
        judge(waiting, luck=-0.5)
        return short_transaction()

    monkeypatch.setattr(recount, "short_transaction", interrupted)
    with django_capture_on_commit_callbacks(execute=True):
        recount.recount(player.id)
    check_against_a_naive_recount()


def test_live_skill_equals_a_naive_recount_and_a_rebuild(db, clock):
    chance, players, games = random.Random(0), [newcomer(f"rated{n}") for n in range(3)], []
    for number in range(66):
        clock.advance(hours=2)
        won, luck = chance.random() < 0.7, chance.uniform(-0.7, 0.7)
        merged = chance.random() < 0.1
        games.append(rate(players[number % 3], won, luck, **(MERGED if merged else {})))
    set_disqualified(games[0], True), delete_game(games[1]), set_banned(players[2], True)
    check_against_a_naive_recount()
    check_against_a_rebuild()
