import base64
from datetime import UTC, datetime, timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from games.models import Entry, Game, Move, PackedLog
from games.services import log, packing
from tests.data import rows
from tests.operators import root as root

SOLVED = next(row for row in rows("solved") if row["draw"] == 1)


def run(command, *arguments):
    output = StringIO()
    call_command(command, *arguments, stdout=output)
    return output.getvalue()


@pytest.fixture
def games(api, clock):
    """A scored win with undos, a redo and a pause, and a game that was given up."""
    won = api.deal(deck=SOLVED["deck"], scoring="standard")
    api.play(won, "draw draw draw")
    for action, body in [("undo", {"to_move": 1}), ("redo", {}), ("pause", {})]:
        clock.advance(seconds=1, microseconds=123_789)
        api.act(won, action, body).ok()
    clock.advance(minutes=7)
    api.act(won, "undo", {"to_move": 0}).ok()
    assert api.play(won, SOLVED["solution"])["status"] == "won"
    lost = api.play(api.deal(draw=3), "draw " * 12)
    api.act(lost, "abandon").ok()
    clock.advance(days=1, seconds=1)
    return won, lost


def whole_log(api, game):
    pages = [api.get(f"games/{game['id']}/log/?limit=50").ok()]
    while following := pages[-1]["next"]:
        pages.append(api.get(following.partition("/api/v1/")[2]).ok())
    return pages


def test_everything_reads_the_same_once_packed(api, root, games):
    def everything():
        return {
            "logs": [whole_log(api, game) for game in games],
            "replays": [api.get(f"games/{game['id']}/replay/").ok() for game in games],
            "review": api.post(f"games/{games[1]['id']}/review/").ok(),
            "analysis": api.act(games[0], "analysis", {"to_move": 60}).ok(),
            "export": api.get("me/export/").ok()["games"],
            "admin": [
                root.open(f"/admin/games/game/{games[0]['id']}/change/?step={step}")
                .text.partition('<div class="log">')[2]
                .partition("</table>")[0]
                for step in (5, 101)
            ],
            "verified": run("verify_games"),
        }

    before = everything()
    assert len(before["logs"][0]) > 2
    assert "<em>redo</em>" in before["admin"][0]
    assert "Finished packing logs: 2" in run("cleanup")
    assert (Move.objects.count(), PackedLog.objects.count()) == (0, 2)
    assert everything() == before
    assert "Finished packing logs: 0" in run("cleanup")


def test_only_games_that_ended_over_a_day_ago_are_packed(api, games, clock, monkeypatch):
    monkeypatch.setattr(packing, "_ENTRIES_AT_ONCE", 5)
    api.play(api.deal(kind="daily"), "draw")
    recent = api.play(api.deal(), "draw")
    clock.advance(hours=23)
    api.act(recent, "abandon").ok()
    clock.advance(hours=23)
    assert "Would finish packing logs: 2" in run("cleanup", "--dry-run")
    assert not PackedLog.objects.exists()
    run("cleanup")
    assert {str(packed.pk) for packed in PackedLog.objects.all()} == {game["id"] for game in games}


@pytest.mark.parametrize("readers_lag", [0, 60])
def test_a_game_read_before_its_packing_still_finds_its_log(games, clock, readers_lag):
    game = Game.objects.get(pk=games[0]["id"])
    line, last = log.line_of(game), log.read_stack(game, game.log_length, 1)
    run("cleanup")
    clock.advance(seconds=-readers_lag)
    assert (log.line_of(game), log.read_stack(game, game.log_length, 1)) == (line, last)


@pytest.mark.parametrize("meanwhile", ["deleted", "packed"])
def test_a_game_may_be_deleted_or_packed_while_its_log_is_compressed(
    api, games, monkeypatch, meanwhile
):
    def read_and_interfere(game_ids):
        logs = log.stored_logs(game_ids)
        monkeypatch.setattr(packing, "stored_logs", log.stored_logs)
        api.post("me/delete/").ok(204) if meanwhile == "deleted" else run("cleanup")
        return logs

    monkeypatch.setattr(packing, "stored_logs", read_and_interfere)
    assert packing.pack_logs(Game.objects.all()) == 0
    assert PackedLog.objects.count() == Game.objects.count()


def test_a_log_with_a_gap_is_left_for_verify_games_to_report(games):
    Move.objects.filter(game=games[1]["id"], seq=3).delete()
    assert "Finished packing logs: 1" in run("cleanup")
    assert Move.objects.count() == 11


def test_a_damaged_packed_log_is_reported(root, games):
    run("cleanup")
    PackedLog.objects.filter(pk=games[1]["id"]).update(data=b"nonsense")
    with pytest.raises(CommandError, match="2 checked, 1 mismatched"):
        run("verify_games")
    assert "verify_games" in root.open(f"/admin/games/game/{games[1]['id']}/change/").text


def test_a_packed_log_goes_with_its_game(api, games):
    run("cleanup")
    api.post("me/delete/").ok(204)
    assert not PackedLog.objects.exists()


def test_cleanup_removes_the_log_of_a_game_that_an_older_release_deleted(games):
    run("cleanup")
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM games_game WHERE status = 'won'")
    assert "Removed packed logs of deleted games: 1" in run("cleanup")
    assert str(PackedLog.objects.get().pk) == games[1]["id"]


def test_the_stored_format_stays_readable():
    at = datetime(2026, 12, 24, 10, 0, 0, 5000, tzinfo=UTC)
    entries = [
        Entry(1, "move", "stock|waste|AS||", 0, at, 0, None),
        Entry(2, "undo", "waste|stock|AS||", 0, at + timedelta(days=2), 1500, -52),
    ]
    stored = (
        "eNoli0EKwjAQRe8y6xGSYKy68wwupYQ0HUFMO6VJrWC8u1Mzm+G9//8HfMgPHuF8g4FfBAjL2DO0CCnT5DK985al"
        "zOFZVi+yXK6lSK9CDf5KNh1FXqWv0Qj5baqb01Grw17JWdSNEbZKSUzRT4l6NySpKdTVpsAzuY7u8sSPS4y4s6b9"
        "/gADaTal"
    )
    assert log.unpack_log(base64.b64decode(stored)) == entries
    assert log.unpack_log(log.pack_log(entries), after=1) == entries[1:]
