"""Checking all statistics against the games, and repairing what differs, while people play.

A check takes no lock. Whatever fails it is checked again and repaired in a short transaction.
"""

from collections.abc import Iterator

from django.db import transaction

from games.models import Game
from kosynka import sql
from kosynka.players.models import Player
from stats.leaderboards import with_id
from stats.models import Standing, Tally, Totals
from stats.recount import looks_wrong, recount
from stats.tally import SHIFTS, TallyChange, lock_for_repair

_PLAYERS_AT_ONCE = 100
_WINDOW_SHIFT = 11  # one transaction repairs a window of 2,048 neighbouring buckets

# The difference between standings and tally. Every writer changes both together, so play does not
# change this difference, and it can be added to the tally without stopping play.
_DRIFT = """
    SELECT bucket, SUM(players) AS missing FROM (
        SELECT score >> %(shift)s AS bucket, 1 AS players FROM stats_standing
        WHERE board = %(board)s AND score BETWEEN %(low)s AND %(high)s
        UNION ALL
        SELECT bucket, -players FROM stats_tally WHERE board = %(board)s AND shift = %(shift)s
        AND bucket BETWEEN %(low)s >> %(shift)s AND %(high)s >> %(shift)s
    ) AS counts GROUP BY bucket HAVING SUM(players) <> 0"""
_DRIFTED_WINDOWS = f"SELECT DISTINCT bucket >> {_WINDOW_SHIFT} FROM ({_DRIFT}) AS drift"
_ANY_SCORE = {"low": -(2**63), "high": 2**63 - 1}


def rebuild_players() -> Iterator[bool]:
    """Repair totals and standings. Yields, for each player, whether any looked wrong."""
    players = Player.objects.order_by("id")
    batch = list(players[:_PLAYERS_AT_ONCE])
    while batch:
        ids = [player.id for player in batch]
        active = {  # most guests have no rows at all, and are skipped
            player_id
            for model in (Game, Totals, Standing)
            for player_id in model._default_manager.filter(player__in=ids)
            .values_list("player", flat=True)
            .distinct()
        }
        for player in batch:
            if wrong := (player.id in active or player.judged_games > 0) and looks_wrong(player):
                recount(player.id)
            yield wrong
        batch = list(players.filter(id__gt=ids[-1])[:_PLAYERS_AT_ONCE])


def stored_leaderboards() -> list[int]:
    """The id of every leaderboard that has standings or a tally."""
    standings, tallies = (
        model.objects.values_list("board", flat=True) for model in (Standing, Tally)
    )
    return sorted({*standings.distinct(), *tallies.distinct()})


def rebuild_tally(board: int) -> bool:
    """Make a leaderboard's tally agree with its standings. Returns whether anything changed."""
    repaired = False
    if with_id(board) is None:
        # Standings on an unknown leaderboard are invisible to a recount.
        repaired = Standing.objects.filter(board=board).delete()[0] > 0
    for shift in SHIFTS:
        width = 1 << (_WINDOW_SHIFT + shift)
        for (window,) in sql.run(_DRIFTED_WINDOWS, {"board": board, "shift": shift} | _ANY_SCORE):
            repaired |= _repair(board, shift, window * width, (window + 1) * width - 1)
    return repaired


@transaction.atomic
def _repair(board: int, shift: int, low: int, high: int) -> bool:
    lock_for_repair()
    drift = sql.run(_DRIFT, {"board": board, "shift": shift, "low": low, "high": high})
    TallyChange({(board, shift, bucket): missing for bucket, missing in drift}).apply()
    return bool(drift)
