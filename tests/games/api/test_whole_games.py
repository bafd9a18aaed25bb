"""Whole games through the API, with deals and expectations from independent programs."""

import pytest

from tests.clients import moves
from tests.data import cases, rows

SOLVED = rows("solved")[::9]  # the tests of the rules play them all


def progress(game):
    board = game["board"]
    return sum(column["down"] for column in board["tableau"]), -sum(
        map(len, board["foundations"].values())
    )


def test_solutions_win_and_are_counted(api):
    for row in SOLVED:
        game = api.play(api.deal(deck=row["deck"], draw=row["draw"]), row["solution"])
        assert (game["status"], game["moves"]) == ("won", len(row["solution"].split()))
    total = api.get("me/stats/").ok()["total"]
    assert total["played"] == total["won"] == total["best_streak"] == len(SOLVED)


@pytest.mark.parametrize(
    "row", cases("collect_buried", "collect_order_matters", "collect_with_draws")
)
def test_collect_works_exactly_when_offered(api, row):
    game = api.reach(row)
    assert game["can"]["collect"] == row["expect"]["can_collect"]
    reply = api.act(game, "auto-collect")
    if game["can"]["collect"]:
        won = reply.ok()
        assert (won["status"], won["version"]) == ("won", game["version"] + 1)
        assert won["moves"] == game["moves"] + len(won["steps"])
        assert api.get("me/stats/").ok()["draw3"]["fewest_moves"] == won["moves"]
    else:
        assert reply.problem(409, "cannot_collect")["game"]["board"] == game["board"]


@pytest.mark.parametrize(
    "row", cases("hint_draw", "stuck", "hint_card_back_down", "hint_split_run")
)
def test_hints(api, row):
    game = start = api.reach(row)
    hint = api.act(game, "hint").ok()
    assert hint == hint | row["expect"]["hint"]
    assert hint["hints"] == (hint["move"] is not None)
    if row["expect"].get("hints_lead_to_progress"):
        for _ in range(200):
            game = api.act(game, "move", api.act(game, "hint").ok()["move"]).ok()
            if progress(game) < progress(start):
                break
        assert progress(game) < progress(start)


@pytest.mark.parametrize("row", cases("run_to_foundation"))
def test_a_run_cannot_go_to_a_foundation(api, row):
    reply = api.act(api.reach(row), "move", moves(row["expect"]["refused"])[0])
    assert reply.problem(422, "illegal_move")["reason"] == row["expect"]["reason"]


@pytest.mark.parametrize("row", cases("safe_leaves_waste"))
def test_safe_collect_leaves_the_waste_in_draw_three(api, row):
    game = api.act(api.reach(row), "auto-collect", {"mode": "safe"}).ok()
    assert game["board"]["waste"] == row["expect"]["waste_after_safe_collect"]


@pytest.mark.parametrize("row", cases("short_last_draw"))
def test_a_short_last_draw_loses_no_card(api, row):
    board = api.reach(row)["board"]
    assert {"waste": board["waste"], "stock": board["stock"]} == row["expect"]
