"""The tally is a histogram of a leaderboard's scores at four bucket widths. It makes ranks cheap.

The players ahead of a score are those in the widest buckets before its own, plus those in the
narrower buckets before its own within that one, and so on: at most 63 rows for each narrower
width, however many players there are and however many of them tie.
"""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from django.db import connection

from kosynka import sql
from stats.metrics import NO_PLACE

SHIFTS = (0, 6, 12, 18)
_REPAIR_LOCK = 0x74616C6C79  # "tally"

Cell = tuple[int, int, int]  # board, shift, bucket


class TallyChange(Counter[Cell]):
    def count(self, board: int, score: int, players: int) -> None:
        for shift in SHIFTS:
            self[board, shift, score >> shift] += players

    def apply(self) -> None:
        """Add this to the tally. Call it once in a transaction, after locking any players.

        These rows are shared by everyone and stay locked until the commit. Every transaction
        takes them in the same order, so no two can deadlock.
        """
        rows = sorted((*cell, players) for cell, players in self.items() if players)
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
