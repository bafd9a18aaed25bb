from datetime import date
from io import StringIO
from uuid import uuid4

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from kosynka.players.bans import set_banned
from kosynka.players.models import Player
from stats.models import DayCount, Standing, Tally, Totals
from tests.stats import naive
from tests.stats.checks import rebuild
from tests.stats.results import give_up, newcomer, win


def idle():
    return newcomer(uuid4().hex[:8])


DAMAGE = {
    "missing totals": lambda: Totals.objects.filter(draw=1).delete(),
    "wrong totals": lambda: Totals.objects.update(best_streak=9),
    "stray totals": lambda: Totals.objects.create(player=idle(), draw=2, played=1),
    "missing standings": lambda: Standing.objects.filter(score=-1).delete(),
    "wrong scores": lambda: Standing.objects.update(score=F("score") - 70_000),
    "wrong dates": lambda: Standing.objects.update(achieved_at=timezone.now()),
    "stray standing": lambda: Standing.objects.create(
        player=idle(), board=99_999, score=2**62, achieved_at=timezone.now()
    ),
    "missing tally": lambda: Tally.objects.filter(shift=6).delete(),
    "wrong tally": lambda: Tally.objects.update(players=F("players") - 2),
    "stray tally": lambda: Tally.objects.create(board=99_999, shift=12, bucket=-5, players=3),
    "missing days": lambda: DayCount.objects.filter(draw=1).delete(),
    "wrong days": lambda: DayCount.objects.update(games=F("games") + 4),
    "stray day": lambda: DayCount.objects.create(
        day=date.max, world=uuid4(), draw=1, measure=0, bucket=0, games=1
    ),
    "deleted game": lambda: win(idle()).delete(),
    "unannounced ban": lambda: Player.objects.filter(id=win(idle()).player_id).update(
        is_banned=True
    ),
}


@pytest.fixture
def history(db):
    for number in range(3):
        player = newcomer(f"player{number}")
        win(player, ms=60_000 * 3**number, undos=1)
        give_up(player, draw=3)
    set_banned(player, True)


@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_is_repaired(history, damage, monkeypatch):
    monkeypatch.setattr("stats.recount._PLAYERS_AT_ONCE", 2)
    totals, *boards = naive.stored()
    DAMAGE[damage]()
    assert rebuild().count(" 0 corrected") < 3
    repaired_totals, *repaired_boards = naive.stored()
    same = slice(2 if damage == "unannounced ban" else None)  # a banned player's games were played
    assert repaired_boards[same] == boards[same]
    assert len(repaired_totals - totals) == (2 if damage == "unannounced ban" else 0)
    assert repaired_totals >= totals


def test_a_rebuild_with_nothing_to_do_writes_nothing_and_says_so(history):
    with CaptureQueriesContext(connection) as queries:
        assert rebuild().splitlines() == [
            "Players: 3 checked, 0 corrected.",
            "Leaderboard tallies: 12 checked, 0 corrected.",
            "Days on the dashboard: 0 corrected.",
        ]
    assert all(query["sql"].split()[0] == "SELECT" for query in queries if "stats_" in query["sql"])


class Terminal(StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize("command", ["rebuild_stats", "verify_games"])
@pytest.mark.parametrize("stream", [Terminal, StringIO])
def test_progress_shows_only_on_a_terminal(api, monkeypatch, command, stream):
    api.deal()
    monkeypatch.setattr("sys.stderr", errors := stream())
    call_command(command, stdout=StringIO())
    assert "1/1" in errors.getvalue() if stream is Terminal else not errors.getvalue()
