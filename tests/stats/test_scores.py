"""Pass limits and scorings on the leaderboards and in statistics."""

from tests.stats.results import give_up, newcomer, player_of, win
from tests.stats.test_leaderboards import board, lines


def value(api, query):
    me = board(api, query)["me"]
    return me and me["value"]


def test_results_under_different_rules_never_share_a_leaderboard(api):
    player = player_of(api)
    win(player, moves=120)
    win(player, moves=110, scoring="standard", score=400)
    win(player, moves=90, passes=3)
    win(player, moves=80, scoring="vegas", score=208)
    queries = ["", "?passes=1", "?passes=2", "?passes=3", "?passes=3&draw=3"]
    assert [value(api, f"moves/{query}") for query in queries] == [110, 80, None, 90, None]
    assert value(api, "wins/") == 2


def test_the_highest_standard_score_of_a_plausible_ranked_win_is_first(visitor):
    high, low = newcomer("high"), newcomer("low")
    standard = {"scoring": "standard", "ms": 1000}  # too quick for a bonus
    win(low, score=300, **standard)
    for score in (500, 400):
        win(high, score=score, **standard)
    win(low, score=900, pauses=99, **standard)
    win(low, score=900, forfeit="solver", **standard)
    win(low, score=900, passes=3, **standard)
    give_up(low, score=900, **standard)
    win(newcomer("gambler"), scoring="vegas", score=208)
    assert lines(board(visitor, "score/")) == [(1, "high", 500), (2, "low", 300)]
    assert lines(board(visitor, "score/?passes=3")) == [(1, "low", 900)]
    assert lines(board(visitor, "score/?passes=1")) == []


def test_no_vegas_loss_can_be_dodged(api):
    player = player_of(api)
    give_up(player, scoring="vegas", score=-12)
    give_up(player, scoring="vegas", score=48, hints=1)
    win(player, scoring="vegas", score=208, forfeit="solver")
    win(player, scoring="vegas", score=208, kind="winnable")
    win(player, scoring="vegas", score=208, is_practice=True, forfeit="known_deal")
    assert value(api, "bank/") == value(api, "bank/?passes=1") == -12 + 48 - 52
    assert value(api, "bank/?clean=true") == -12 - 52 - 52
    assert value(api, "bank/?draw=3") is None
    assert list(api.get("leaderboards/bank/?passes=3").problem(400, "invalid")["errors"]) == [
        "passes"
    ]


def test_a_vegas_deal_replaced_untouched_costs_the_stake(api):
    api.deal(scoring="vegas", draw=3)
    api.deal()
    assert value(api, "bank/?draw=3") == api.get("me/stats/").ok()["total"]["bank"] == -52


def test_statistics_and_the_export_keep_limited_games_apart(api):
    player = player_of(api)
    win(player, scoring="standard", score=400, ms=1000, undos=1)
    give_up(player, scoring="vegas", score=-7, draw=3)
    give_up(player, passes=2)
    export = api.get("me/export/").ok()
    stats = export["stats"]
    shown = [stats["total"], stats["draw1"], stats["draw3"], *stats["limited"]]
    assert [(each["played"], each["best_score"], each["bank"]) for each in shown] == [
        (3, 400, -7),
        (1, 400, None),
        (0, None, None),
        (1, None, None),
        (1, None, -7),
    ]
    assert [(each["draw"], each["passes"]) for each in stats["limited"]] == [(1, 2), (3, 3)]
    assert {row["metric"] for row in export["standings"]} == {"wins", "time", "moves"}
    others = {(row["metric"], row["passes"], row["value"]) for row in export["other_standings"]}
    assert others == {("score", None, 400), ("bank", 3, -7)}
