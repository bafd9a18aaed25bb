import re
from io import StringIO

import pytest
from django.core.management import call_command
from django.db import transaction

from games.events import api as events_api
from games.events import feed
from games.events.models import Event, Feed
from games.models import Game
from games.services.deletion import delete_game
from games.services.ending import set_disqualified
from kosynka.players import deletion
from tests.applications import LocalApplication
from tests.games.contests.playing import at, enter, make, win
from tests.games.events.reading import give_up, read, types
from tests.kosynka.http.test_openapi import check
from tests.operators import Operator, page_of


def cleanup():
    call_command("cleanup", stdout=StringIO())


def test_an_ending_is_reported_as_the_game_stood(key, clock):
    anna = key.acting_as("anna")
    anna.deal()  # replaced before its first move, so it never counted
    won = win(anna, anna.deal())
    [listed] = anna.get("games/").ok()["results"]
    clock.advance(seconds=1)
    set_disqualified(Game.objects.get(id=won["id"]), True)
    ended, ruled = read(key)
    assert ended == {
        "id": 1,
        "type": "game_ended",
        "at": "2026-12-24T10:00:00.000Z",
        "player": key.get("app/players/anna/").ok(),
        "game": listed,
        "contest": None,
    }
    assert (ruled["type"], ruled["game"]["unranked_reason"]) == ("game_ruled", "disqualified")
    assert ended["game"]["ranked"]


def test_only_rulings_on_ended_games_are_reported(key):
    anna = key.acting_as("anna")
    game = anna.play(anna.deal(), "draw")
    set_disqualified(Game.objects.get(), True)
    anna.act(game, "abandon").ok()
    for _ in range(2):
        set_disqualified(Game.objects.get(), False)
    assert types(key) == ["game_ended", "game_ruled"]


def test_a_rated_game_has_its_luck_even_if_judging_was_cut_off(key):
    anna = key.acting_as("anna")
    game = anna.act(anna.play(anna.deal(rated=True), "draw"), "abandon").ok()
    Game.objects.update(awaits_judging=True, luck=None)
    assert read(key)[0]["game"]["luck"] == game["luck"] is not None


def test_an_event_is_rolled_back_with_what_it_reports(key):
    with transaction.atomic():
        give_up(key.acting_as("anna"))
        transaction.set_rollback(True)
    assert read(key) == []


def test_pages_and_types(key, monkeypatch):
    monkeypatch.setattr(feed, "NUMBERED_AT_ONCE", 2)
    anna = key.acting_as("anna")
    for _ in range(5):
        give_up(anna)
    key.post(at(make(key), "close/")).ok()
    [closed] = key.get("app/events/?type=contest_closed").ok()["results"]
    assert closed["id"] == 7
    assert [event["id"] for event in read(key, "limit=2&after=1")] == [2, 3, 4, 5, 6, 7]
    chosen = read(key, "limit=2&after=2&type=contest_closed, game_ended")
    assert [event["id"] for event in chosen] == [3, 4, 5, 7]
    assert key.get("app/events/?after=5&limit=2").ok()["next"] is None


def test_an_empty_poll_is_one_query_beside_the_keys(key, django_assert_num_queries):
    give_up(key.acting_as("anna"))
    read(key)
    with django_assert_num_queries(2):
        assert key.get("app/events/?after=1").ok() == {"results": [], "next": None}


@pytest.mark.parametrize("query", ["after=-1", f"after={2**63}", "limit=1001", "type=win", "a=1"])
def test_bad_parameters_are_named(key, query):
    errors = key.get(f"app/events/?{query}").problem(400, "invalid")["errors"]
    assert list(errors) == [query.partition("=")[0]]


def test_the_feed_is_for_the_key_alone_and_shows_only_its_world(key, api, visitor):
    other = LocalApplication("Other")
    games = {each: give_up(each.acting_as("anna")) for each in (key, other)}
    give_up(api)
    make(api)
    for each, game in games.items():
        assert [(event["id"], event["game"]["id"]) for event in read(each)] == [(1, game["id"])]
    assert Event.objects.count() == 2
    for caller in (api, key.acting_as("anna"), key.browser_of("anna")):
        caller.get("app/events/").problem(403, "forbidden")
    visitor.get("app/events/").problem(401, "unauthenticated")


def test_no_event_names_a_card_of_a_secret_deal(key):
    anna = key.acting_as("anna")
    win(anna, enter(anna, make(key)))
    anna.act(anna.play(anna.deal(kind="daily"), "draw"), "abandon").ok()
    assert types(key) == ["contest_created", "game_ended", "game_ended"]
    assert not re.search(r"\b[2-9TJQKA][CDHS]\b", key.get("app/events/").text)


@pytest.mark.parametrize("closed_by", ["organiser", "time", "time and an entrant's reading"])
def test_a_close_is_reported_once_behind_its_games(key, clock, closed_by):
    contest, players = make(key, rounds=2), [key.acting_as(name) for name in ("anna", "boris")]
    rounds = [enter(api, contest, number)["id"] for api in players for number in (1, 2)]
    [created] = read(key)
    if closed_by == "organiser":
        key.post(at(contest, "close/")).ok()
    else:
        clock.advance(weeks=1)
    if closed_by.endswith("reading"):
        players[0].get(at(contest)).ok()
        players[0].get("games/").ok()
    *endings, closed = key.get(f"app/events/?after={created['id']}").ok()["results"]
    assert sorted(event["game"]["id"] for event in endings) == sorted(rounds)
    assert {event["game"]["status"] for event in endings} == {"abandoned"}
    assert (closed["type"], closed["player"]) == ("contest_closed", None)
    assert closed["contest"] == endings[0]["contest"] == key.get(at(contest)).ok()
    key.post(at(contest, "close/")).ok()
    assert read(key, f"after={closed['id']}") == []


def test_a_large_close_takes_several_readings_and_says_so(key, clock, monkeypatch):
    contest = make(key)
    enter(key.acting_as("anna"), contest)
    clock.advance(weeks=1)
    monkeypatch.setattr(feed, "WORK_SECONDS", 0)
    first = key.get("app/events/?after=1").ok()
    assert (first["results"], first["next"]) == ([], "http://testserver/api/v1/app/events/?after=1")
    assert types(key, "after=1") == ["game_ended", "contest_closed"]


def test_a_challenge_names_its_organiser_and_what_is_gone_is_null(key):
    anna = key.acting_as("anna")
    game = win(anna, anna.deal())
    challenge = make(anna, game=game["id"])
    key.delete(at(make(key))).ok(204)
    delete_game(Game.objects.get())
    ended, created, cancelled = read(key)
    assert (ended["game"], ended["player"]["external_id"]) == (None, "anna")
    assert (created["contest"]["id"], created["player"]) == (challenge["id"], ended["player"])
    assert (cancelled["type"], cancelled["contest"]) == ("contest_created", None)


def test_a_page_of_contests_that_name_many_players_is_cut_short(key, monkeypatch):
    monkeypatch.setattr(events_api, "MAX_NAMED_PLAYERS", 2)
    for _ in range(3):
        make(key, players=[key.acting_as("anna").player["id"]])
    assert len(key.get("app/events/").ok()["results"]) == 2
    assert len(read(key)) == 3


@pytest.mark.parametrize("is_cut_off", [False, True])
def test_a_deleted_players_events_go(key, monkeypatch, is_cut_off):
    anna = key.acting_as("anna")
    give_up(anna)
    read(key)
    give_up(anna)
    give_up(key.acting_as("boris"))
    if is_cut_off:
        monkeypatch.setattr(deletion, "finish_deleting", lambda player: None)
        monkeypatch.setattr(deletion, "erase_player", lambda player: None)
    key.delete("app/players/anna/").ok(204)
    ended, deleted = read(key)
    assert ended["player"]["external_id"] == "boris"
    assert deleted["type"] == "player_deleted"
    assert deleted["player"] == {"id": anna.player["id"], "external_id": "anna"}
    assert Event.objects.count() == (4 if is_cut_off else 2)


def test_a_world_takes_its_events_with_it(key):
    give_up(key.acting_as("anna"))
    read(key)
    make(key)
    assert deletion.delete_application(key.application)
    assert (Event.objects.count(), Feed.objects.count()) == (0, 0)


@pytest.mark.parametrize("was_read", [True, False])
def test_a_reader_is_told_when_events_that_it_missed_have_expired(key, clock, was_read):
    anna = key.acting_as("anna")
    give_up(anna)
    read(key)
    give_up(anna)
    if was_read:
        read(key)
    clock.advance(days=2)
    give_up(anna)
    clock.advance(days=27)
    cleanup()
    assert Event.objects.count() == 3
    clock.advance(days=2)
    cleanup()
    key.get("app/events/?after=1").problem(410, "events_expired")
    assert [event["id"] for event in read(key)] == [3] == [e["id"] for e in read(key, "after=2")]
    clock.advance(days=2)
    cleanup()
    key.get("app/events/?after=2").problem(410, "events_expired")
    give_up(anna)
    assert [event["id"] for event in read(key, "after=3")] == [4]


def test_an_old_close_that_nobody_read_takes_no_newer_event_with_it(key, clock):
    anna, contest = key.acting_as("anna"), make(key)
    enter(anna, contest)
    clock.advance(days=5)
    key.post(at(contest, "close/")).ok()  # its event waits for Anna's round to be abandoned
    clock.advance(days=24)
    recent = give_up(anna)
    for days in (2, 5):
        clock.advance(days=days)
        cleanup()
    assert types(key) == ["game_ended", "game_ended", "contest_closed"]
    assert read(key)[1]["game"]["id"] == recent["id"]


def test_every_type_fits_the_schema(key):
    anna, contest = key.acting_as("anna"), make(key)
    win(anna, enter(anna, contest))
    set_disqualified(Game.objects.get(), True)
    key.post(at(contest, "close/")).ok()
    key.acting_as("boris")
    key.delete("app/players/boris/").ok(204)
    document, page = key.get("schema/").ok(), key.get("app/events/").ok()
    described = document["paths"]["/api/v1/app/events/"]["get"]["responses"]["200"]
    check(document, described["content"]["application/json"], page)
    assert len({event["type"] for event in page["results"]}) == 5


def test_the_panel_shows_the_latest_events_by_permission(key):
    give_up(key.acting_as("anna", display_name="<Анна>"))
    read(key)
    make(key, name="Friday")
    page = Operator("root", is_superuser=True).open(page_of(key.application)).text
    block = page[page.index("Latest events") :]
    assert block.index("not fetched yet") < block.index("Friday") < block.index("&lt;Анна&gt;")
    limited = Operator("limited", "view_application").open(page_of(key.application)).text
    assert "game ended" in limited
    assert "Анна" not in limited


@pytest.mark.parametrize("is_cut_off", [False, True])
def test_after_a_merge_earlier_events_name_the_player_who_stays(key, monkeypatch, is_cut_off):
    game, _ = give_up(key.acting_as("visitor")), key.acting_as("anna")
    if is_cut_off:
        monkeypatch.setattr(deletion, "erase_player", lambda player: None)
    key.post("app/players/anna/merge/", {"from": "visitor"}).ok()
    key.post("app/players/renamed/merge/", {"from": "anna"}).ok()
    ended, *merges = read(key)
    assert (ended["game"]["id"], ended["player"]["external_id"]) == (game["id"], "renamed")
    assert [(each["type"], each["from"], each["player"]) for each in merges] == [
        ("player_merged", name, ended["player"]) for name in ("visitor", "anna")
    ]
