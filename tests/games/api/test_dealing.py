from uuid import uuid4

import pytest

from games.models import Deal
from games.rules import deal, parse_deck, visible
from tests.clients import LocalApi
from tests.data import rows

DECK = rows("solved")[0]["deck"]


def test_a_random_deal_keeps_its_deck_until_the_end(api):
    reply = api.post("games/")
    game = reply.ok(201)
    assert api.get(reply.headers["Location"]).ok() == api.get("games/current/").ok() == game
    assert game["deal"] == {"kind": "random"} | dict.fromkeys(
        ("date", "ends_at", "difficulty", "deck", "number")
    )
    assert (game["draw"], game["version"], game["ranked"], game["started_at"]) == (1, 0, True, None)
    deck = api.act(game, "abandon").ok()["deal"]["deck"]
    assert visible(deal(parse_deck(deck))) == game["board"]
    api.get("games/current/").problem(404, "not_found")
    assert api.deal()["board"] != game["board"]


def test_a_custom_deck_is_shown_at_once_and_never_ranked(api):
    game = api.deal(deck=DECK.lower().replace("t", "10").replace(" ", ",\r\n"), draw=3)
    assert (game["deal"]["kind"], game["deal"]["deck"]) == ("custom", DECK)
    assert (game["ranked"], game["unranked_reason"]) == (False, "known_deal")


def test_a_new_deal_leaves_only_a_started_one_on_record(api):
    untouched, started = api.deal(), api.play(api.deal(), "draw")
    api.act(started, "undo").ok()
    active = api.deal()
    assert api.read(untouched)["status"] == api.read(started)["status"] == "abandoned"
    assert api.read(started)["version"] == 3
    assert [game["id"] for game in api.get("games/").ok()["results"]] == [
        active["id"],
        started["id"],
    ]
    total = api.get("me/stats/").ok()["total"]
    assert (total["played"], total["unfinished"]) == (1, 1)


def test_a_retry_with_the_same_id_does_not_deal_twice(api):
    name = str(uuid4()).upper()
    first, second = api.deal(id=name), api.deal()
    assert api.post("games/", {"id": name}).ok(200) == api.get(f"games/{name}/").ok()
    assert first["id"] == name.lower()
    assert api.read(second)["status"] == "active"
    assert Deal.objects.count() == 2


def test_another_players_id_is_refused_and_nothing_is_lost(api):
    other = LocalApi().sign_in()
    mine = other.play(other.deal(), "draw")
    assert "id" in other.post("games/", {"id": api.deal()["id"]}).problem(400, "invalid")["errors"]
    assert other.read(mine)["status"] == "active"


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"draw": 2}, "draw"),
        ({"draw": True}, "draw"),
        ({"kind": "lucky"}, "kind"),
        ({"kind": "custom"}, "deck"),
        ({"kind": "random", "deck": DECK}, "deck"),
        ({"kind": "daily", "difficulty": "easy"}, "difficulty"),
        ({"deck": DECK, "difficulty": "easy"}, "difficulty"),
        ({"deck": DECK[:92]}, "deck"),
        ({"deck": ""}, "deck"),
        ({"deck": DECK.split()}, "deck"),
        ({"id": 7}, "id"),
        ({"drow": 3}, "drow"),
    ],
)
def test_a_refused_deal_names_the_field_and_keeps_the_game(api, body, field):
    game = api.deal()
    assert list(api.post("games/", body).problem(400, "invalid")["errors"]) == [field]
    assert api.get("games/current/").ok() == game
