"""Daily deals by their world's time zone, and those of past days."""

from datetime import datetime

import pytest

from games.models import Deal, Game, before_day_end, secret_deals
from kosynka.players.models import Application
from tests.applications import LocalApplication
from tests.clients import LocalApi
from tests.games.api.test_daily import win

EAST, WEST = "Asia/Vladivostok", "America/Los_Angeles"


def at(text):
    return datetime.fromisoformat(text + "Z")


@pytest.mark.parametrize(
    ("zone", "day", "starts", "ends"),
    [
        (EAST, "2026-12-25", "2026-12-24T14:00", "2026-12-25T14:00"),
        ("Europe/Berlin", "2026-03-29", "2026-03-28T23:00", "2026-03-29T22:00"),
        ("Europe/Berlin", "2026-10-25", "2026-10-24T22:00", "2026-10-25T23:00"),
        (WEST, "2026-03-08", "2026-03-08T08:00", "2026-03-09T07:00"),
        (WEST, "2026-11-01", "2026-11-01T07:00", "2026-11-02T08:00"),
    ],
)
def test_a_deal_lasts_from_its_worlds_midnight_to_the_next(db, clock, zone, day, starts, ends):
    api = LocalApplication().acting_as("1")
    Application.objects.update(time_zone=zone)
    clock.now = at(starts)
    clock.advance(microseconds=-1)
    assert api.get("daily/").ok()["date"] < day
    clock.now = at(starts)
    expected = {"date": day, "ends_at": f"{ends}:00.000Z"}
    assert api.get("daily/").ok() == expected | {"game": None}
    game = api.deal(kind="daily")
    assert game["deal"].items() >= expected.items()
    clock.now = at(ends)
    clock.advance(microseconds=-1)
    api.act(game, "analysis").problem(409, "daily_in_progress")
    assert Deal.objects.filter(secret_deals(clock.now)).exists()
    assert win(api, game)["ranked"]
    assert Game.objects.filter(before_day_end("ended_at")).exists()
    clock.now = at(ends)
    assert api.read(game)["deal"]["deck"]
    assert not Deal.objects.filter(secret_deals(clock.now)).exists()
    assert api.get("daily/").ok()["date"] > day


def test_a_deal_without_a_stored_end_lasts_until_midnight_in_utc(api, clock):
    game = api.deal(kind="daily")
    Deal.objects.update(ends_at=None)
    clock.now = at("2026-12-24T23:59:59")
    assert api.act(game, "abandon").ok()["deal"] == game["deal"]
    assert Deal.objects.filter(secret_deals(clock.now)).exists()
    assert Game.objects.filter(before_day_end("ended_at")).exists()
    clock.advance(seconds=1)
    Game.objects.update(ended_at=clock.now)
    assert api.read(game)["deal"]["deck"]
    assert not Deal.objects.filter(secret_deals(clock.now)).exists()
    assert not Game.objects.filter(before_day_end("ended_at")).exists()


def test_a_move_east_opens_no_secret_early(api, clock, settings):
    clock.now = at("2026-12-24T20:00")
    ranked = api.deal(kind="daily")
    settings.KOSYNKA_TIME_ZONE = EAST
    assert api.get("daily/").ok()["date"] == "2026-12-25"
    yesterday = {"kind": "daily", "date": "2026-12-24"}
    assert api.post("games/", yesterday).ok(200) == ranked  # and no second game to peek with

    other = LocalApi().sign_in()
    peek = other.act(other.deal(**yesterday), "abandon").ok()
    assert (peek["ranked"], peek["deal"]["deck"]) == (False, None)
    other.act(peek, "analysis").problem(409, "daily_in_progress")
    settings.KOSYNKA_TIME_ZONE = "UTC"
    assert other.deal(kind="daily")["unranked_reason"] == "known_deal"
    assert win(api, ranked)["ranked"]


def test_a_move_west_ranks_no_game_on_a_published_deck(api, clock, settings):
    first = api.act(api.deal(kind="daily"), "abandon").ok()
    clock.now = at("2026-12-25T01:00")
    assert api.read(first)["deal"]["deck"]
    settings.KOSYNKA_TIME_ZONE = WEST
    late = LocalApi().sign_in()
    assert late.get("daily/").ok() == {
        "date": "2026-12-24",
        "ends_at": "2026-12-25T08:00:00.000Z",
        "game": None,
    }
    game = late.deal(kind="daily")
    assert (game["board"], game["unranked_reason"]) == (first["board"], "known_deal")


def test_a_past_day_is_an_ordinary_unranked_game_beside_todays(api, clock):
    ordinary, today = api.deal(), api.deal(kind="daily", date="2026-12-24")
    past = api.deal(kind="daily", date="2025-12-23")
    assert (today["ranked"], past["unranked_reason"]) == (True, "known_deal")
    assert (past["deal"]["kind"], past["deal"]["date"]) == ("daily", "2025-12-23")
    assert api.get("games/current/").ok() == past
    assert api.read(ordinary)["status"] == "abandoned"
    assert api.post("games/", {"kind": "daily"}).ok(200) == today
    assert LocalApi().sign_in().deal(kind="daily", date="2025-12-23")["board"] == past["board"]
    assert api.act(past, "analysis").ok()["verdict"] == "winnable"


@pytest.mark.parametrize(
    "body",
    [
        {"kind": "daily", "date": "2026-12-25"},
        {"kind": "daily", "date": "2025-12-22"},
        {"kind": "daily", "date": "9999-12-31"},
        {"kind": "daily", "date": "yesterday"},
        {"date": "2026-12-23"},
    ],
)
def test_other_dates_are_refused(api, clock, body):
    assert list(api.post("games/", body).problem(400, "invalid")["errors"]) == ["date"]
    assert not Deal.objects.exists()
