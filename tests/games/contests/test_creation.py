from uuid import uuid4

import pytest
from django.db import connection

from games.contests.models import Contest
from games.contests.services import creation
from games.limits import GameLimit
from games.models import Deal
from games.solver.solving import solve
from kosynka.http.limits.rates import Rate
from tests.applications import LocalApplication
from tests.games.contests.playing import SOLVED, at, enter, guests, make, ranks, table, win


def test_the_defaults(api, visitor, clock):
    reply = api.post("contests/")
    contest = reply.ok(201)
    assert contest == {
        "id": contest["id"],
        "url": f"http://testserver/#contest={contest['id']}",
        "name": "",
        "organiser": api.player,
        "status": "open",
        "entrants": 0,
        "my_games": [None],
        "request_id": None,
        "rounds": 1,
        "kind": "winnable",
        "draw": 1,
        "passes": None,
        "scoring": "none",
        "difficulty": None,
        "rank_by": "time",
        "starts_at": "2026-12-24T10:00:00.000Z",
        "ends_at": "2026-12-31T10:00:00.000Z",
        "undo": True,
        "hints": False,
        "pause": False,
        "players": None,
        "group": None,
        "listed": False,
        "game": None,
    }
    assert api.get(reply.headers["Location"]).ok() == visitor.get(at(contest)).ok() == contest
    visitor.post("contests/").problem(401, "unauthenticated")
    api.get(f"contests/{uuid4()}/").problem(404, "not_found")


def test_a_start_in_the_past_opens_it_at_once_as_in_the_last_release(api, clock):
    contest = make(api, starts_at="2026-12-24T00:00:00Z")
    assert (contest["status"], contest["starts_at"]) == ("open", "2026-12-24T00:00:00.000Z")


def test_each_round_is_another_deal_that_can_be_won_by_the_contests_rules(api):
    make(api, rounds=3, draw=3, scoring="vegas", rank_by="score")
    deals = Deal.objects.all()
    assert len({deal.deck for deal in deals}) == 3
    for deal in deals:
        assert (deal.passes, solve(deal.opening, deal.rules).verdict) == (3, "winnable")


@pytest.mark.django_db(transaction=True)
def test_no_lock_is_held_during_the_search(api, monkeypatch):
    search, held = creation.winnable_deck, []

    def watched(*arguments):
        held.append(connection.in_atomic_block)
        return search(*arguments)

    monkeypatch.setattr(creation, "winnable_deck", watched)
    make(api, rounds=2)
    assert held == [False, False]


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"name": "x" * 81}, "name"),
        ({"name": "a\u202eb"}, "name"),
        ({"rounds": 0}, "rounds"),
        ({"rounds": 11}, "rounds"),
        ({"kind": "daily"}, "kind"),
        ({"kind": "random", "difficulty": "easy"}, "difficulty"),
        ({"passes": 2, "difficulty": "easy"}, "difficulty"),
        ({"scoring": "vegas", "passes": 2}, "passes"),
        ({"rank_by": "score"}, "rank_by"),
        ({"starts_at": "tomorrow"}, "starts_at"),
        ({"starts_at": "9999-12-31T23:00:00Z"}, "starts_at"),
        ({"starts_at": "0001-01-01T00:00:00Z"}, "ends_at"),
        ({"ends_at": "2026-12-24T10:00:00Z"}, "ends_at"),
        ({"ends_at": "2027-01-25T10:00:01Z"}, "ends_at"),
        ({"starts_at": "2026-12-26T00:00:00Z", "ends_at": "2026-12-25T00:00:00Z"}, "ends_at"),
        ({"players": []}, "players"),
        ({"players": ["masha"]}, "players"),
        ({"players": [str(uuid4())] * 1001}, "players"),
        ({"players": [str(uuid4())], "group": "club"}, "players"),
        ({"group": "club"}, "group"),
        ({"deck": SOLVED[0]["deck"]}, "deck"),
    ],
)
def test_bad_terms_are_refused_by_name(api, clock, body, field):
    assert list(api.post("contests/", body).problem(400, "invalid")["errors"]) == [field]
    assert not Contest.objects.exists()


def test_a_retry_makes_one_contest_for_each_organiser_and_is_free(api, settings, known, clock):
    settings.KOSYNKA_RATES = {GameLimit.CONTESTS: Rate(2, 86400)}
    body = {"request_id": str(uuid4()), "ends_at": "2026-12-24T11:00:00Z"}
    first = make(api, **body)
    assert make(*guests(1), **body)["id"] != first["id"]
    assert api.post("contests/", body).ok() == first
    make(api)
    api.post("contests/").problem(429, "throttled")
    clock.advance(hours=2)
    assert api.post("contests/", body).ok() == first | {"status": "closed"}


def test_the_list_has_what_i_organised_or_entered_newest_first(api, known, clock):
    [other], ids = guests(1), []
    for organiser, enters in ((api, False), (other, True), (other, False), (api, True)):
        clock.advance(seconds=1)
        contest = make(organiser, rounds=2)
        game = enter(api, contest, 2)["id"] if enters else None
        if enters or organiser is api:
            ids.insert(0, (contest["id"], [None, game]))
    first = api.get("contests/?limit=2").ok()
    listed = first["results"] + api.get(first["next"]).ok()["results"]
    assert [(each["id"], each["my_games"]) for each in listed] == ids


def test_a_challenge_stands_on_the_game_and_is_made_once(api, known, clock):
    game = api.play(api.deal(scoring="standard"), SOLVED[0]["solution"].split()[0])
    clock.advance(seconds=90)
    game = win(api, game)
    contest = make(api, game=game["id"], name="Beat this", draw=1)
    assert (contest["scoring"], contest["kind"], contest["rounds"]) == ("standard", "random", 1)
    assert (contest["undo"], contest["hints"], contest["pause"]) == (True, True, True)
    assert (contest["entrants"], contest["my_games"]) == (1, [game["id"]])
    assert api.post("contests/", {"game": game["id"], "name": "Again"}).ok() == contest
    assert api.post(at(contest, "games/")).ok() == api.read(game) == game | {"steps": []}
    assert table(api, contest)["me"]["value"] == 90_000

    [friend] = guests(1)
    theirs = win(friend, enter(friend, contest))
    assert theirs["deal"]["deck"] is None
    assert ranks(api, contest) == [(1, friend.player["id"]), (2, api.player["id"])]
    # Or they would have a second contest on the deal, and its deck when that one closed.
    friend.post("contests/", {"game": theirs["id"]}).problem(400, "invalid")
    friend.post("contests/", {"game": game["id"]}).problem(404, "not_found")


def test_what_cannot_be_a_challenge(api):
    def ended(line="draw", **body):
        return api.act(api.play(api.deal(**body), line), "abandon").ok()

    unfit = [ended(""), ended(kind="daily"), ended(ranked=False), ended(deck=SOLVED[0]["deck"])]
    fit = ended()
    for game in (*unfit, api.play(api.deal(), "draw")):
        assert (
            "game" in api.post("contests/", {"game": game["id"]}).problem(400, "invalid")["errors"]
        )
    body = {"game": fit["id"], "draw": 3, "undo": False, "rounds": 2}
    assert set(api.post("contests/", body).ok(400)["errors"]) == {"draw", "undo", "rounds"}


def test_an_application_organises_for_a_group_in_its_own_world(api, visitor, known):
    key, stranger = LocalApplication(), LocalApplication()
    member, outsider = key.acting_as("1"), key.acting_as("2")
    contest = make(key, group="club", request_id=str(uuid4()))
    assert (contest["url"], contest["organiser"], contest["my_games"]) == (None, None, [None])
    assert make(stranger, request_id=contest["request_id"])["id"] != contest["id"]
    key.call("PUT", "app/groups/club/players/1/").ok(204)

    enter(member, contest)
    outsider.post(at(contest, "games/")).problem(403, "forbidden")
    key.post(at(contest, "games/")).problem(403, "forbidden")
    outsider.post("contests/", {"group": "club"}).problem(404, "not_found")
    outsider.get("contests/?group=club").problem(404, "not_found")
    member.post(at(contest, "close/")).problem(403, "forbidden")
    for caller in (key, member):
        assert len(caller.get("contests/?group=club").ok()["results"]) == 1
    assert table(key, contest)["results"][0]["player"]["external_id"] == "1"
    browser = key.browser_of("2")
    assert "external_id" not in table(browser, contest)["results"][0]["player"]

    for caller in (api, visitor, stranger, stranger.acting_as("1")):
        for route in ("", "standings/", f"games/{uuid4()}/replay/"):
            caller.get(at(contest, route)).problem(404, "not_found")
    api.post(at(contest, "games/")).problem(404, "not_found")
    stranger.post(at(contest, "close/")).problem(404, "not_found")
    member.get(at(make(api))).problem(404, "not_found")
    assert key.post(at(contest, "close/")).ok()["status"] == "closed"
