import pytest

from tests.clients import LocalApi
from tests.data import rows


def every_row(api, url):
    found = []
    while url:
        page = api.get(url).ok()
        found += page["results"]
        url = page["next"]
    return found


@pytest.fixture
def wins(api, clock):
    """Five wins whose times tie in pairs, then an unfinished game and an active one."""
    won = []
    for seconds, row in zip((9, 3, 9, 1, 3), rows("solved"), strict=False):
        first, rest = row["solution"].split(maxsplit=1)
        game = api.play(api.deal(deck=row["deck"], draw=row["draw"]), first)
        clock.advance(seconds=seconds)
        won.append(api.play(game, rest))
    for _ in range(2):
        clock.advance(seconds=1)
        api.play(api.deal(draw=3), "draw")
    return won


def test_games_are_listed_newest_first_without_their_boards(api, wins):
    listed = every_row(api, "games/?limit=2")
    assert [game["status"] for game in listed] == ["active", "abandoned"] + ["won"] * 5
    assert set(wins[0]) - set(listed[-1]) == {"board", "legal_moves", "can", "steps", "repeated"}
    assert listed[-1].items() <= wins[0].items()
    assert LocalApi().sign_in().get("games/").ok() == {"results": [], "next": None}


def test_ranked_games_are_listed_apart(api, wins):
    assert [game["status"] for game in every_row(api, "games/?ranked=true")] == [
        "active",
        "abandoned",
    ]
    assert len(every_row(api, "games/?ranked=false&limit=2")) == len(wins)
    api.get("games/?ranked=maybe").problem(400, "invalid")


def test_filters_and_orders_hold_across_pages(api, wins):
    for query, count in [
        ("status=won", 5),
        ("kind=random&status=", 2),
        ("draw=3&status=active", 1),
    ]:
        assert len(every_row(api, f"games/?limit=2&{query}")) == count
    for order, key in [
        ("time", lambda game: game["clock"]["elapsed_ms"]),
        ("moves", lambda game: game["moves"]),
    ]:
        listed = every_row(api, f"games/?order={order}&limit=2")
        assert [game["id"] for game in listed] == [game["id"] for game in sorted(wins, key=key)]


def test_a_cursor_is_stable_and_belongs_to_its_list(api, wins):
    url = api.get("games/?limit=3").ok()["next"]
    before = api.get(url).ok()
    api.deal()
    assert api.get(url).ok() == before
    assert "cursor" in api.get(url + "&order=time").problem(400, "invalid")["errors"]


def test_the_log_keeps_everything_and_the_replay_only_the_line(api, clock):
    game = api.deal(deck=rows("solved")[0]["deck"])
    steps = []
    for action in ("move", "move", "undo", "undo", "redo", "move", "move", "move"):
        steps += api.act(game, action, {"from": "stock"} if action == "move" else {}).ok()["steps"]
        clock.advance(seconds=1)
    steps += api.act(game, "auto-collect", {"mode": "safe"}).ok()["steps"]

    log = every_row(api, f"games/{game['id']}/log/?limit=4")
    assert [entry["step"] for entry in log] == steps
    assert [entry["action"] for entry in log[2:]] == [
        "undo",
        "undo",
        "redo",
        "move",
        "move",
        "move",
        "collect",
    ]
    assert log[4] == {
        "seq": 5,
        "action": "redo",
        "step": steps[0],
        "at": "2026-12-24T10:00:04.000Z",
        "elapsed_ms": 4000,
    }
    assert api.get(f"games/{game['id']}/replay/").ok() == {
        "board": game["board"],
        "steps": [entry["step"] | {"elapsed_ms": entry["elapsed_ms"]} for entry in log[4:]],
    }


@pytest.mark.parametrize("route", ["", "log/", "replay/"])
def test_another_player_cannot_read_a_game(api, route):
    LocalApi().sign_in().get(f"games/{api.deal()['id']}/{route}").problem(404, "not_found")


def test_limits(api):
    game = api.play(api.deal(), "draw " * 30)
    assert len(api.get(f"games/{game['id']}/log/").ok()["results"]) == 20
    assert len(api.get(f"games/{game['id']}/log/?limit=1000").ok()["results"]) == 30
    for url in (f"games/{game['id']}/log/?limit=1001", "games/?limit=101", "games/?limit=0"):
        api.get(url).problem(400, "invalid")
