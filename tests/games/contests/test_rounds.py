import re
from io import StringIO
from unittest.mock import Mock

import pytest
from django.core.management import call_command

from games.contests.models import Contest
from games.models import Game
from games.rules.hints import Advice
from games.services import hints
from stats import recount
from tests.games.contests.playing import at, enter, guests, make, opening, table, win

pytestmark = pytest.mark.usefixtures("known", "clock")


def test_a_round_stands_beside_other_games_and_is_dealt_once(api):
    ordinary, contest = api.play(api.deal(), "draw"), make(api, rounds=2)
    second, first = enter(api, contest, 2), enter(api, contest, 1)
    assert second["contest"] == {"id": contest["id"], "round": 2}
    assert (first["unranked_reason"], first["unranked_detail"]) == ("known_deal", "contest")
    assert first["started_at"] == first["created_at"]
    assert api.get("games/current/").ok()["id"] == ordinary["id"]
    assert api.get(at(contest)).ok()["my_games"] == [first["id"], second["id"]]

    given_up = api.act(first, "abandon").ok()
    call_command("cleanup", "--days", "0", stdout=StringIO())
    assert api.post(at(contest, "games/"), {"round": 1}).ok() == given_up
    win(api, second)
    total = api.get("me/stats/").ok()["total"]
    assert (total["played"], total["won"]) == (2, 1)
    assert api.get("leaderboards/wins/").ok()["total"] == 0
    for body in ({}, {"round": 0}, {"round": 3}):
        assert "round" in api.post(at(contest, "games/"), body).problem(400, "invalid")["errors"]


def test_who_may_enter_and_when(api, clock):
    listed, late, other = guests(3)
    ids = [listed.player["id"].upper(), late.player["id"]]
    contest = make(api, players=ids, rounds=2, starts_at="2026-12-24T13:00:00+02:00")
    assert (contest["status"], contest["ends_at"]) == ("upcoming", "2026-12-31T11:00:00.000Z")
    listed.post(at(contest, "games/"), {"round": 1}).problem(409, "contest_not_open")
    clock.advance(hours=1)
    other.post(at(contest, "games/"), {"round": 1}).problem(403, "forbidden")
    enter(listed, contest)
    Contest.objects.update(entrant_count=1000)
    late.post(at(contest, "games/"), {"round": 1}).problem(409, "contest_full")
    enter(listed, contest, 2)
    clock.advance(weeks=1)
    late.post(at(contest, "games/"), {"round": 1}).problem(409, "contest_not_open")
    assert listed.post(at(contest, "games/"), {"round": 1}).ok()["status"] == "abandoned"


def test_without_pauses_the_clock_runs_from_the_deal_and_nothing_stops_it(api, clock):
    game = enter(api, make(api))
    api.act(game, "pause").ok()
    clock.advance(hours=1)
    reading = api.read(game)["clock"]
    assert reading == {"elapsed_ms": 3_600_000, "running": True, "plausible": True, "pauses": 0}
    assert win(api, game)["clock"]["elapsed_ms"] == 3_600_000


def test_with_pauses_the_clock_is_the_ordinary_one(api, clock):
    game = enter(api, make(api, pause=True))
    api.act(game, "resume").ok()
    clock.advance(minutes=1)
    api.play(game, "draw")
    clock.advance(hours=1)
    assert api.act(game, "pause").ok()["clock"]["elapsed_ms"] == 300_000


def test_what_a_contest_forbids_is_refused_and_can_says_so(api):
    game = api.play(enter(api, make(api, undo=False)), "draw")
    assert game["can"] == {"undo": False, "redo": False, "collect": False, "hint": False}
    for action, body in (("undo", {}), ("undo", {"to_move": 0}), ("redo", {}), ("hint", {})):
        assert api.act(game, action, body).problem(409, "not_allowed")["game"]["version"] == 1
    game = api.play(enter(api, make(api, hints=True)), "draw")
    assert (game["can"]["undo"], game["can"]["hint"]) == (True, True)
    api.act(game, "hint").ok()
    api.act(game, "undo").ok()


@pytest.mark.parametrize(
    "first_sign",
    [
        lambda api, game: api.act(game, "move", {"from": "stock"}).problem(409, "game_over"),
        lambda api, game: api.read(game),
        lambda api, game: api.get("games/").ok(),
        lambda api, game: api.get("me/stats/").ok(),
        lambda api, game: api.get("me/export/").ok(),
        lambda api, game: api.deal(),
        lambda api, game: call_command("cleanup", stdout=StringIO()),
    ],
    ids=["move", "read", "list", "statistics", "export", "deal", "cleanup"],
)
def test_the_end_abandons_a_game_as_it_stood_with_no_job(api, clock, first_sign):
    game = api.play(enter(api, make(api, ends_at="2026-12-24T11:00:00Z")), opening(1, 3))
    clock.advance(days=1)
    first_sign(api, game)
    stored = Game.objects.get(id=game["id"])
    assert (stored.status, stored.elapsed_ms, stored.moves) == ("abandoned", 3_600_000, 3)
    assert api.read(game)["ended_at"] == "2026-12-24T11:00:00.000Z"
    assert api.get("me/stats/").ok()["total"]["played"] == 1
    call_command("verify_games", verbosity=0)


@pytest.mark.django_db(transaction=True)
def test_rounds_that_reach_the_statistics_late_cost_no_recount(api, clock, monkeypatch):
    monkeypatch.setattr(recount, "SHORT_HISTORY", 0)
    monkeypatch.setattr(recount, "recount", recounts := Mock(wraps=recount.recount))
    contest, ordinary = make(api, rounds=3), api.deal()
    for number in (1, 2, 3):
        enter(api, contest, number)
    clock.advance(weeks=2)
    win(api, ordinary)
    total = api.get("me/stats/").ok()["total"]
    assert (total["played"], total["current_streak"], recounts.call_count) == (4, 1, 0)


def test_only_the_organiser_closes_and_a_clock_that_steps_back_reopens_nothing(api, clock):
    [other], contest = guests(1), make(api, rounds=2)
    game = enter(other, contest)
    other.post(at(contest, "close/")).problem(403, "forbidden")
    clock.advance(minutes=10)
    closed = api.post(at(contest, "close/")).ok()
    assert (closed["status"], closed["ends_at"]) == ("closed", "2026-12-24T10:10:00.000Z")
    final = table(api, contest)
    assert final["results"][0]["rounds"][0]["status"] == "abandoned"
    clock.advance(minutes=-5)
    assert api.post(at(contest, "close/")).ok() == closed
    other.act(game, "move", {"from": "stock"}).problem(409, "game_over")
    other.post(at(contest, "games/"), {"round": 2}).problem(409, "contest_not_open")
    assert table(api, contest) == final


def test_nobody_is_advised_to_undo_or_to_deal_a_round_again(api, monkeypatch):
    monkeypatch.setattr(hints, "advise", lambda *_: Advice((), stuck=True))

    def advice(game):
        yield api.act(game, "hint").ok()["message"]
        Game.objects.filter(id=game["id"]).update(log_length=10_000)
        yield api.act(game, "move", {"text": "draw"}).problem(409, "log_full")["detail"]
        api.act(game, "abandon").ok()
        yield api.act(game, "move", {"text": "draw"}).problem(409, "game_over")["detail"]

    assert all("deal" in words.lower() for words in advice(api.deal()))
    for words in advice(enter(api, make(api, undo=False, hints=True))):
        assert not re.search("deal|undo", words, re.IGNORECASE), words
