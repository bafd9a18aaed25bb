"""Ended games counted by day, so that the dashboard reads a few rows for each day, not its games.

One statement does the counting: for a game that ends, for games about to be deleted, and for a
rebuild.
"""

from collections.abc import Collection, Iterable, Iterator
from datetime import UTC, date, datetime, time
from typing import NamedTuple
from uuid import UUID

from django.db import connection, transaction

from kosynka import sql
from stats.models import PUBLIC_WORLD, DayCount, Measure
from stats.tally import lock_for_mending

# Stored counts depend on these. The last bucket has no upper end.
BUCKET_MS, BUCKET_MOVES, LAST_BUCKET = 60_000, 10, 30

_ROWS_AT_ONCE = 1000
_CELL = "day, world, draw, measure, bucket"
_INSERT = f"INSERT INTO stats_daycount ({_CELL}, games)"
_OR_ADD = f"ON CONFLICT ({_CELL}) DO UPDATE SET games = stats_daycount.games + excluded.games"


class Change(NamedTuple):
    day: date | str  # SQLite's driver returns text for both
    world: UUID | str
    draw: int
    measure: int
    bucket: int
    games: int


def record_day(game_id: UUID) -> None:
    """Count a game that has just ended. Like `apply`, this comes after the tally."""
    sql.run(
        f"{_INSERT} {_counts_sql('games_game.id = %s')} ORDER BY 1, 2, 3, 4, 5 {_OR_ADD}", [game_id]
    )


def without_games(game_ids: Collection[UUID]) -> list[Change]:
    """What to `apply` when these games are deleted. The caller holds the player's lock."""
    return _taken_away(f"games_game.id IN ({sql.placeholders(len(game_ids))})", *game_ids)


def without_player(player_id: UUID) -> list[Change]:
    """The same for all of a player's games."""
    return _taken_away("player_id = %s", player_id)


def apply(changes: Iterable[Change]) -> None:
    """These rows are everyone's. A transaction takes them last and in order, or it may deadlock."""
    ordered = sorted(changes)
    for at in range(0, len(ordered), _ROWS_AT_ONCE):
        rows = ordered[at : at + _ROWS_AT_ONCE]
        values = ", ".join(["(%s, %s, %s, %s, %s, %s)"] * len(rows))
        sql.run(f"{_INSERT} VALUES {values} {_OR_ADD}", [value for row in rows for value in row])
        DayCount.objects.filter(day__range=(rows[0].day, rows[-1].day), games=0).delete()


def rebuild_days() -> Iterator[bool]:
    """Put right the days whose counts differ from their games. Yields whether each still did."""
    for (day,) in sql.run(f"SELECT DISTINCT day FROM ({_drift_sql('TRUE', 'TRUE')}) AS drift"):
        yield _mend(date.fromisoformat(str(day)))


@transaction.atomic
def _mend(day: date) -> bool:
    # Games and counts change together, so play leaves their difference as it is.
    lock_for_mending()
    ends = [datetime.combine(day, moment, UTC) for moment in (time.min, time.max)]
    drift = sql.run(_drift_sql("ended_at BETWEEN %s AND %s", "day = %s"), [*ends, day.isoformat()])
    apply(Change(*row) for row in drift)
    return bool(drift)


def _taken_away(which: str, *keys: UUID) -> list[Change]:
    counted = [Change(*row) for row in sql.run(_counts_sql(which), keys)]
    return [change._replace(games=-change.games) for change in counted]


def _drift_sql(games: str, days: str) -> str:
    return f"""
        SELECT {_CELL}, SUM(games) FROM (
            {_counts_sql(games)} UNION ALL SELECT {_CELL}, -games FROM stats_daycount WHERE {days}
        ) AS counts GROUP BY {_CELL} HAVING SUM(games) <> 0"""


def _counts_sql(which: str) -> str:
    if connection.vendor == "postgresql":
        day, least = "CAST(ended_at AT TIME ZONE 'UTC' AS date)", "LEAST"
    else:
        day, least = "substr(ended_at, 1, 10)", "MIN"  # date() may round up past midnight
    measures = " UNION ALL ".join(f"SELECT {measure} AS measure" for measure in Measure.values)
    return f"""
        SELECT {day} AS day, COALESCE(application_id, '{PUBLIC_WORLD.hex}') AS world,
            draw, measure, CASE measure
            WHEN {Measure.TIME} THEN {least}(elapsed_ms / {BUCKET_MS}, {LAST_BUCKET})
            WHEN {Measure.MOVES} THEN {least}(moves / {BUCKET_MOVES}, {LAST_BUCKET})
            ELSE 0 END AS bucket, COUNT(*) AS games
        FROM games_game JOIN players_player ON players_player.id = player_id
        CROSS JOIN ({measures}) AS measures
        WHERE (status = 'won') = (measure <> {Measure.UNFINISHED})
            AND started_at IS NOT NULL AND ended_at IS NOT NULL AND {which}
        GROUP BY 1, 2, 3, 4, 5"""
