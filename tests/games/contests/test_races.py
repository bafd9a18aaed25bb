"""Races on whichever database the suite runs: against real workers, and held at the worst time."""

import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from pkgutil import resolve_name
from uuid import uuid4

import pytest
from django.db import connection, transaction

from games.models import Game
from games.services.deletion import delete_game
from games.services.turns import Turn
from kosynka import sql
from tests.clients import RemoteApi, moves, race
from tests.deployment.programs import wait_until
from tests.games.contests.playing import (
    SOLVED,
    at,
    enter,
    guests,
    in_thread,
    make,
    opening,
    table,
    win,
)


@pytest.fixture
def remote(server):
    return RemoteApi(server.url).sign_in()


def challenge_of(api):
    game = api.deal(kind="winnable")
    api.play(game, "draw")
    api.act(game, "abandon").ok()
    return game, api.act(game, "analysis", {"to_move": 0}).ok()["solution"]


def test_eight_requests_at_once_make_one_attempt(remote):
    contest = make(remote, rounds=3, kind="random")
    for number in (1, 2, 3):
        replies = race(*[lambda n=number: remote.post(at(contest, "games/"), {"round": n})] * 8)
        assert Counter(reply.status for reply in replies) == {201: 1, 200: 7}
        assert len({reply.json["id"] for reply in replies}) == 1
    assert remote.get(at(contest)).ok()["entrants"] == 1


def test_eight_retries_at_once_make_one_contest(remote):
    for body in ({"request_id": str(uuid4())}, {"game": challenge_of(remote)[0]["id"]}):
        replies = race(*[lambda body=body: remote.post("contests/", body)] * 8)
        assert Counter(reply.status for reply in replies) == {201: 1, 200: 7}
        assert len({reply.json["id"] for reply in replies}) == 1


def test_wins_that_race_the_close_fall_on_one_side(server, remote):
    game, solution = challenge_of(remote)
    contest, calls = make(remote, game=game["id"]), []
    entrants = [RemoteApi(server.url).sign_in() for _ in range(6)]
    for api in entrants:
        game = api.act(enter(api, contest), "moves", {"moves": solution[:-1]}).ok()
        calls.append(lambda api=api, game=game: api.act(game, "move", solution[-1]))

    def close():
        remote.post(at(contest, "close/")).ok()
        return table(remote, contest)

    *replies, at_the_close = race(*calls, close)
    won = {row["player"]["id"]: row["won"] for row in at_the_close["results"]}
    for api, reply in zip(entrants, replies, strict=True):
        total = api.get("me/stats/").ok()["total"]
        assert (reply.status, won[api.player["id"]]) in ((200, 1), (409, 0))
        assert (total["played"], total["won"]) == (1, won[api.player["id"]])
    assert table(remote, contest) == at_the_close


@pytest.mark.parametrize(
    ("late_in", "status", "won"), [("turns.hold_player", 409, 0), ("turns.Turn.save", 200, 1)]
)
def test_a_win_that_the_end_overtakes_goes_by_the_time_of_its_lock(
    api, known, clock, monkeypatch, late_in, status, won
):
    contest = make(api)
    game = api.play(enter(api, contest), opening(1, -1))
    step = resolve_name(f"games.services.{late_in}")

    def as_it_ends(subject):
        clock.now = datetime.fromisoformat(contest["ends_at"])
        step(subject)

    monkeypatch.setattr(f"games.services.{late_in}", as_it_ends)
    assert api.act(game, "move", moves(SOLVED[0]["solution"])[-1]).status == status
    total = api.get("me/stats/").ok()["total"]
    assert (table(api, contest)["me"]["won"], total["won"], total["played"]) == (won, won, 1)


@pytest.mark.parametrize("by_time", [True, False])
def test_the_final_table_waits_for_a_win_on_its_way(
    threaded_db, api, known, clock, monkeypatch, by_time
):
    [entrant], contest = guests(1), make(api)
    game = entrant.play(enter(entrant, contest), opening(1, -1))
    save, is_held, may_land = Turn.save, threading.Event(), threading.Event()

    def held_save(turn):
        is_held.set()
        assert may_land.wait(30)
        save(turn)

    def final_table():
        if by_time:
            clock.advance(weeks=1)
        else:
            api.post(at(contest, "close/")).ok()
        return table(api, contest)

    monkeypatch.setattr(Turn, "save", held_save)
    last = moves(SOLVED[0]["solution"])[-1]
    with ThreadPoolExecutor(2) as pool:
        winning = pool.submit(in_thread, lambda: entrant.act(game, "move", last))
        assert is_held.wait(30)
        closing = pool.submit(in_thread, final_table)
        with pytest.raises(TimeoutError):
            closing.result(0.3)
        may_land.set()
    assert winning.result().ok()["status"] == "won"
    assert closing.result()["results"][0]["won"] == 1


@pytest.mark.django_db(transaction=True)
def test_deleting_a_challengers_game_locks_the_contest_before_the_days_counts(api, known):
    if connection.vendor != "postgresql":
        pytest.skip("only PostgreSQL has row locks")
    game, [entrant] = win(api, api.deal()), guests(1)
    contest = make(api, game=game["id"])
    other_game = entrant.play(entrant.deal(), opening(1, -1))
    waiting = (
        "SELECT 1 FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))"
    )
    with ThreadPoolExecutor(1) as pool, transaction.atomic():
        enter(entrant, contest)  # holds the contest's lock
        deleting = pool.submit(in_thread, lambda: delete_game(Game.objects.get(id=game["id"])))
        wait_until(lambda: deleting.done() or sql.run(waiting))
        win(entrant, other_game)  # needs the day's counts
    deleting.result()
    assert entrant.get(at(contest)).ok()["game"] is None
