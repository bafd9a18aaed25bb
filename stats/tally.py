"""The tally is a histogram of a leaderboard's scores at four bucket widths. It makes ranks cheap.

The players ahead of a score are those in the widest buckets before its own, plus those in the
narrower buckets before its own within that one, and so on: at most 63 rows for each narrower
width, however many players there are and however many of them tie.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import pairwise

from django.db import connection, transaction

from kosynka import sql
from stats.leaderboards import with_id
from stats.metrics import NO_PLACE, Result
from stats.models import Standing, Tally

SHIFTS = (0, 6, 12, 18)
_REPAIR_LOCK = 0x74616C6C79  # "tally"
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

Cell = tuple[int, int, int]  # board, shift, bucket


def tally_of(results: Mapping[int, Result]) -> Counter[Cell]:
    """The cells that one player's results are counted in, given each leaderboard's id."""
    return Counter(
        (key, shift, result.score >> shift) for key, result in results.items() for shift in SHIFTS
    )


def add_to_tally(change: Mapping[Cell, int]) -> None:
    """Call this only once in a transaction, after locking any players.

    These rows are shared by everyone and stay locked until the commit. Every transaction
    takes them in the same order, so no two can deadlock.
    """
    rows = sorted((*cell, players) for cell, players in change.items() if players)
    if not rows:
        return
    counts = sql.run(
        f"INSERT INTO stats_tally (board, shift, bucket, players) VALUES {_values(rows)}"
        " ON CONFLICT (board, shift, bucket)"
        " DO UPDATE SET players = stats_tally.players + excluded.players"
        " RETURNING board, shift, bucket, players"
    )
    if emptied := [cell for *cell, players in counts if not players]:
        sql.run(
            "DELETE FROM stats_tally WHERE (board, shift, bucket) IN"
            f" (SELECT * FROM (VALUES {_values(emptied)}) AS emptied)"
        )


def lock_for_repair() -> None:
    """Stop two rebuilds from adding the same correction. SQLite has one writer anyway."""
    if connection.vendor == "postgresql":
        sql.run("SELECT pg_advisory_xact_lock(%s)", [_REPAIR_LOCK])


def stored_leaderboards() -> list[int]:
    """The id of every leaderboard that has standings or a tally."""
    standings, tallies = (
        model.objects.values_list("board", flat=True) for model in (Standing, Tally)
    )
    return sorted({*standings.distinct(), *tallies.distinct()})


def rebuild_tally(board: int) -> bool:
    """Make a leaderboard's tally agree with its standings. Returns whether anything changed.

    The check takes no lock. What fails it is checked again and repaired in a short transaction.
    """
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
    add_to_tally({(board, shift, bucket): missing for bucket, missing in drift})
    return bool(drift)


def total_sql(board: str) -> str:
    """SQL for a leaderboard's number of players. Here and below, the arguments are SQL too."""
    return _sum_sql(board, SHIFTS[-1], f"bucket < {NO_PLACE >> SHIFTS[-1]}")


def tied_sql(board: str, score: str) -> str:
    """SQL for the number of players with exactly this score."""
    return _sum_sql(board, 0, f"bucket = {score}")


def ahead_sql(board: str, score: str) -> str:
    """SQL for the number of players with a better score."""
    sums = [
        _sum_sql(
            board,
            shift,
            f"bucket >= ({score} >> {wider}) * {1 << (wider - shift)}"
            f" AND bucket < ({score} >> {shift})",
        )
        for shift, wider in pairwise(SHIFTS)
    ]
    return " + ".join([*sums, _sum_sql(board, SHIFTS[-1], f"bucket < ({score} >> {SHIFTS[-1]})")])


def _sum_sql(board: str, shift: int, buckets: str) -> str:
    return (
        "(SELECT COALESCE(SUM(players), 0) FROM stats_tally"
        f" WHERE board = {board} AND shift = {shift} AND {buckets})"
    )


def _values(rows: Iterable[Iterable[int]]) -> str:
    # Integers are safe to write into SQL, and this avoids the limit on the number of parameters.
    return ", ".join(f"({', '.join([f'{number:d}' for number in row])})" for row in rows)
