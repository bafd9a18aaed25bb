import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.limits import GameLimit
from games.models import Game, Move
from games.rules import parse_line
from games.services import hints, log, playing
from games.services.turns import locked_turn
from kosynka.http.limits.rates import Rate
from tests.data import rows


def test_a_turn_saves_any_column_that_it_changed(api):
    api.deal()
    game = Game.objects.get()
    with locked_turn(game.player, game.id) as turn:
        turn.game.is_practice = True
        turn.save()
    assert Game.objects.get().is_practice


def test_no_column_that_play_changes_is_indexed(api):
    indexed = {field.name for field in Game._meta.fields if field.db_index or field.unique}
    for index in (*Game._meta.indexes, *Game._meta.constraints):
        indexed |= {*index.fields, *getattr(index.condition, "referenced_base_fields", ())}
    game = api.deal(scoring="vegas")
    with CaptureQueriesContext(connection) as queries:
        api.play(game, "draw")
        for action in ("hint", "undo", "redo", "pause", "resume"):
            api.act(game, action).ok()
        updates = [each["sql"] for each in queries if each["sql"].startswith("UPDATE games_game")]
    written = set(re.findall(r'"(\w+)" =', " ".join(sql.partition("WHERE")[0] for sql in updates)))
    assert ("status" in indexed, "heard_at" in written, indexed & written) == (True, True, set())


def test_an_undo_reads_only_the_steps_that_it_takes_back(api):
    game = api.play(api.deal(), "draw " * 100)
    before = api.read(game)["board"]
    api.play(game, "draw " * 60)
    api.act(game, "undo", {"to_move": 101}).ok()
    api.play(game, "draw")
    Move.objects.filter(seq__lte=100).delete()
    Move.objects.filter(seq__range=(102, 219)).delete()
    assert api.act(game, "undo", {"to_move": 100}).ok()["board"] == before


def test_a_replay_of_a_game_deleted_meanwhile_is_not_found(api, monkeypatch):
    game, read_stack = api.play(api.deal(), "draw draw"), log.read_stack

    def too_late(*arguments):
        Game.objects.all().delete()
        return read_stack(*arguments)

    monkeypatch.setattr(log, "read_stack", too_late)
    api.get(f"games/{game['id']}/replay/").problem(404, "not_found")


def test_every_step_made_in_bulk_is_paid_for(api, settings):
    row = rows("solved")[0]
    line = row["solution"].split()
    game = api.reach(row | {"line": " ".join(line[:-4])})
    settings.KOSYNKA_RATES = {GameLimit.MOVES: Rate(6, 60)}
    api.act(game, "undo", {"to_move": game["moves"] - 3}).ok()
    for _ in range(3):
        game = api.act(game, "redo").ok()
    api.act(game, "undo", {"to_move": game["moves"] - 4}).problem(429, "throttled")
    api.act(game, "auto-collect").problem(429, "throttled")
    assert api.read(game)["version"] == game["version"]


@pytest.mark.parametrize(
    ("action", "body"),
    [("move", {"from": "stock"}), ("moves", {"moves": [{"from": "stock"}]}), ("undo", {})],
)
def test_a_days_steps_are_bounded_however_they_are_made(api, settings, clock, action, body):
    settings.KOSYNKA_RATES = {GameLimit.DAILY_STEPS: Rate(100, 86400)}
    game = api.play(api.deal(), "draw " * 99)
    api.act(game, action, body).ok()
    api.act(game, action, body).problem(429, "throttled")
    assert Move.objects.count() == 100
    clock.advance(days=1)
    api.act(game, action, body).ok()


def test_so_are_the_games_that_a_deal_alone_puts_on_record(api, settings):
    settings.KOSYNKA_RATES = {GameLimit.DAILY_STEPS: Rate(100, 86400)}
    contest = api.post("contests/", {"rounds": 2, "kind": "random"}).ok(201)
    rounds = f"contests/{contest['id']}/games/"
    api.post(rounds, {"round": 1}).ok(201)
    vegas = api.deal(scoring="vegas")
    api.post(rounds, {"round": 2}).problem(429, "throttled")
    api.post("games/", {"scoring": "vegas"}).problem(429, "throttled")
    assert api.read(vegas)["status"] == "active"
    api.post(rounds, {"round": 1}).ok(200)
    api.deal()


def test_only_long_replays_and_pages_are_paid_for(api, settings):
    settings.KOSYNKA_RATES = {GameLimit.REPLAYS: Rate(2, 60)}
    game = api.play(api.deal(), "draw " * 249)
    replay, pages = (f"games/{game['id']}/{route}" for route in ("replay/", "log/?limit=1000"))
    assert [api.get(path).status for path in (replay, pages) * 2] == [200] * 4
    api.play(game, "draw")
    assert [api.get(path).status for path in (replay, pages) * 2] == [200, 200, 429, 429]


def test_a_hint_that_moves_keep_restarting_is_paid_for_each_time(api, settings, monkeypatch):
    settings.KOSYNKA_RATES = {GameLimit.HINTS: Rate(3, 60)}
    game, advice, searched = api.deal(), hints._advice, []

    def interrupted(seen):
        searched.append(playing.make_move(seen.player, seen.id, parse_line("draw")[0]))
        return advice(seen)

    monkeypatch.setattr(hints, "_advice", interrupted)
    api.act(game, "hint").problem(429, "throttled")
    assert len(searched) == 3
