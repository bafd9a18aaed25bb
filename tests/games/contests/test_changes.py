"""Changing, cancelling and finding contests."""

import pytest

from games.limits import GameLimit
from games.models import Deal
from kosynka.http.limits.rates import Rate
from tests.applications import LocalApplication
from tests.games.contests.playing import at, enter, guests, make, win

pytestmark = pytest.mark.usefixtures("known", "clock")

TOMORROW = "2026-12-25T10:00:00.000Z"


def change(api, contest, **body):
    return api.call("PATCH", at(contest), body)


def invited(api, query=""):
    return {each["name"] for each in api.get(f"contests/?invited=true{query}").ok()["results"]}


def test_changed_terms_hold_in_the_rounds(api, clock):
    [friend, stranger], contest = guests(2), make(api, starts_at=TOMORROW)
    terms = {
        "name": "Пятница",
        "starts_at": "2026-12-24T11:00:00.000Z",
        "ends_at": "2026-12-24T12:00:00.000Z",
        "players": [friend.player["id"]],
        "undo": False,
        "hints": True,
    }
    for _ in range(2):
        assert change(api, contest, pause=None, **terms).ok() == contest | terms
    clock.advance(hours=1)
    stranger.post(at(contest, "games/")).problem(403, "forbidden")
    game = friend.play(enter(friend, contest), "draw")
    assert (game["can"]["undo"], game["can"]["hint"]) == (False, True)
    clock.advance(hours=1)
    assert friend.read(game)["status"] == "abandoned"


def test_only_the_name_changes_after_the_start_and_nothing_after_the_close(api):
    contest = make(api)
    for body in ({"undo": False}, {"ends_at": TOMORROW}, {"players": [api.player["id"]]}):
        change(api, contest, name="Lost", **body).problem(409, "contest_started")
    assert change(api, contest).ok() == contest
    assert change(api, contest, name="New").ok()["name"] == "New"
    assert change(api, contest, name="").ok()["name"] == ""
    api.post(at(contest, "close/")).ok()
    change(api, contest, name="Late").problem(409, "contest_started")


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"starts_at": "2026-12-24T09:00:00Z"}, "starts_at"),
        ({"starts_at": "2027-01-02T00:00:00Z"}, "ends_at"),
        ({"ends_at": "2027-01-26T10:00:01Z"}, "ends_at"),
        ({"players": []}, "players"),
        ({"rounds": 2}, "rounds"),
        ({"name": "x" * 81}, "name"),
    ],
)
def test_a_bad_change_is_refused_whole(api, body, field):
    contest = make(api, starts_at=TOMORROW)
    errors = change(api, contest, hints=True, **body).problem(400, "invalid")["errors"]
    assert list(errors) == [field]
    assert api.get(at(contest)).ok() == contest


def test_a_challenge_and_a_groups_contest_keep_what_defines_them(db):
    key = LocalApplication()
    anna = key.acting_as("anna")
    challenge = make(anna, game=win(anna, anna.deal())["id"], starts_at=TOMORROW)
    assert "undo" in change(anna, challenge, undo=False).problem(400, "invalid")["errors"]
    anna.delete(at(challenge)).problem(409, "contest_started")
    for_group = make(key, group="club", starts_at=TOMORROW)
    change(key, for_group, players=[anna.player["id"]]).problem(400, "invalid")


@pytest.mark.parametrize("method", ["PATCH", "DELETE"])
def test_only_the_organiser_may(api, visitor, method):
    contest = make(api)
    guests(1)[0].call(method, at(contest)).problem(403, "forbidden")
    visitor.call(method, at(contest)).problem(401, "unauthenticated")


def test_a_contest_is_cancelled_only_while_it_has_no_entrant(api):
    empty, entered = make(api, rounds=2), make(api)
    enter(*guests(1), entered)
    api.call("DELETE", at(entered)).problem(409, "contest_started")
    api.call("DELETE", at(empty)).ok(204)
    api.call("DELETE", at(empty)).problem(404, "not_found")
    assert str(Deal.objects.get().contest_id) == entered["id"]


def test_only_a_key_lists_a_contest(api):
    key = LocalApplication()
    for player in (api, key.acting_as("anna"), key.browser_of("anna")):
        player.post("contests/", {"listed": True}).problem(403, "forbidden")
        change(player, make(player, listed=False), listed=True).problem(403, "forbidden")
    assert change(key, make(key), listed=True).ok()["listed"]


def test_invitations(api, clock):
    key, other = LocalApplication(), LocalApplication("Other")
    anna, boris = key.acting_as("anna"), key.acting_as("boris")
    key.put("app/groups/club/players/anna/").ok(204)
    make(other, name="another world", listed=True, group="club")
    make(key, name="by link")
    make(key, name="listed", listed=True, starts_at=TOMORROW)
    make(key, name="club", group="club")
    make(boris, name="named", players=[anna.player["id"], api.player["id"]])
    make(key, name="ran out", listed=True, ends_at="2026-12-24T11:00:00Z")
    key.post(at(make(key, name="closed", listed=True), "close/")).ok()
    clock.advance(hours=1)
    assert invited(anna) == {"listed", "club", "named"}
    assert invited(anna, "&group=club") == {"club"}
    assert invited(boris) == invited(key) == {"listed"}
    assert invited(api) == set()
    assert anna.get("contests/?invited=false").ok()["results"] == []


def test_a_contest_may_last_32_days(api):
    make(api, ends_at="2027-01-25T10:00:00Z")


def test_an_application_has_an_allowance_of_its_own(db, settings):
    day = 86400
    settings.KOSYNKA_RATES = {
        GameLimit.CONTESTS: Rate(1, day),
        GameLimit.APPLICATION_CONTESTS: Rate(2, day),
    }
    key = LocalApplication()
    for organiser, allowed in ((key, 2), (key.acting_as("anna"), 1)):
        for _ in range(allowed):
            make(organiser)
        organiser.post("contests/").problem(429, "throttled")
