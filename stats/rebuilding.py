"""Checking all statistics against the games, and putting right what differs, while people play.

Looking takes no lock. What looks wrong is looked at again under a lock, in a short transaction.
"""

from collections.abc import Iterator
from uuid import UUID

from django.db import transaction

from kosynka import sql
from kosynka.players.models import Player
from stats.models import ALL_DRAWS, Standing, Tally
from stats.recounting import counted_statistics, recount_players, stored_statistics
from stats.tally import SHIFTS, TallyChange, lock_for_mending

_PLAYERS_AT_ONCE = 100
_GAMES_UNDER_ONE_LOCK = 500
_WINDOW_SHIFT = 11  # one transaction mends up to 2,048 neighbouring buckets

# Every writer changes standings and tally together, so what one statement finds between them
# stays the same whatever is played afterwards, and can be added without stopping play.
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


def rebuild_players() -> Iterator[tuple[int, int]]:
    """Remake totals and standings. Yields, batch by batch, the players checked and corrected."""
    ids = Player.objects.order_by("id").values_list("id", flat=True)
    batch = list(ids[:_PLAYERS_AT_ONCE])
    while batch:
        yield len(batch), sum(map(recount_players, _suspects(batch)))
        batch = list(ids.filter(id__gt=batch[-1])[:_PLAYERS_AT_ONCE])


def _suspects(players: list[UUID]) -> Iterator[list[UUID]]:
    """Those whose statistics look wrong, in groups small enough to be kept waiting."""
    stored, counted = stored_statistics(players), counted_statistics(players)
    group, games = [], 0
    for player in stored.players_unlike(counted):
        totals = counted.totals.get((player, ALL_DRAWS))
        group.append(player)
        games += totals.played if totals else 0
        if games >= _GAMES_UNDER_ONE_LOCK:
            yield group
            group, games = [], 0
    if group:
        yield group


def stored_boards() -> list[int]:
    """The key of every board that has standings or a tally."""
    standings, tallies = (
        model.objects.values_list("board", flat=True) for model in (Standing, Tally)
    )
    return sorted({*standings.distinct(), *tallies.distinct()})


def rebuild_tally(board: int) -> bool:
    """Make a board's tally agree with its standings. Returns whether it did not."""
    mended = False
    for shift in SHIFTS:
        width = 1 << (_WINDOW_SHIFT + shift)
        for (window,) in sql.run(_DRIFTED_WINDOWS, {"board": board, "shift": shift} | _ANY_SCORE):
            mended |= _mend(board, shift, window * width, (window + 1) * width - 1)
    return mended


@transaction.atomic
def _mend(board: int, shift: int, low: int, high: int) -> bool:
    lock_for_mending()
    drift = sql.run(_DRIFT, {"board": board, "shift": shift, "low": low, "high": high})
    TallyChange({(board, shift, bucket): missing for bucket, missing in drift}).apply()
    return bool(drift)
