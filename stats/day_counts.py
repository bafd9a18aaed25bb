"""Ended games counted by day, so that the dashboard reads a few rows for each day, not its games.

A game counts on the day on which it ended, in the time zone of its player's world.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from typing import NamedTuple
from uuid import UUID
from zoneinfo import ZoneInfo

from django.db import connection, transaction
from django.db.models import QuerySet

from games.models import Game
from kosynka import sql
from kosynka.players.days import world_day, world_zone
from kosynka.players.models import Application
from stats.leaderboards import Period
from stats.models import PUBLIC_WORLD, DayCount, Measure
from stats.tally import lock_for_repair

# Stored counts depend on these. The last bucket has no upper end.
BUCKET_MS, BUCKET_MOVES, LAST_BUCKET = 60_000, 10, 30

_ROWS_AT_ONCE = 1000
_CELL = "world, draw, measure, bucket"
_INSERT = f"INSERT INTO stats_daycount (day, {_CELL}, games)"
_OR_ADD = f"ON CONFLICT (day, {_CELL}) DO UPDATE SET games = stats_daycount.games + excluded.games"


class Change(NamedTuple):
    day: date
    world: UUID | str  # SQLite's driver returns text
    draw: int
    measure: int
    bucket: int
    games: int


def zones_in_use() -> set[ZoneInfo]:
    names = Application.everyone.values_list("time_zone", flat=True).distinct()
    return {world_zone(None), *map(ZoneInfo, names)}


def record_day(game: Game, zone: ZoneInfo) -> None:
    """Count a game that has just ended. Like `apply`, call it after updating the tally."""
    assert game.ended_at
    sql.run(
        f"{_INSERT} SELECT %s, {_CELL}, games FROM ({_counts_sql('games_game.id = %s')}) AS counts"
        f" ORDER BY {_CELL} {_OR_ADD}",
        [world_day(game.ended_at, zone), game.id],
    )


def changes_without(games: QuerySet[Game], world: UUID | None) -> list[Change]:
    """What to `apply` when these games are deleted. The caller holds their player's lock."""
    endings = list(games.filter(ended_at__isnull=False).values_list("id", "ended_at"))
    if not endings:
        return []
    zone, by_day = world_zone(world), defaultdict[date, list[UUID]](list)
    for game_id, ended_at in endings:
        assert ended_at
        by_day[world_day(ended_at, zone)].append(game_id)
    return [
        Change._make([day, *cell, -count])
        for day, ids in by_day.items()
        for *cell, count in sql.run(
            _counts_sql(f"games_game.id IN ({sql.placeholders(len(ids))})"), ids
        )
    ]


def apply(changes: Iterable[Change]) -> None:
    """All players share these rows. To avoid deadlocks, write them last and in sorted order."""
    ordered = sorted(changes)
    for at in range(0, len(ordered), _ROWS_AT_ONCE):
        rows = ordered[at : at + _ROWS_AT_ONCE]
        values = ", ".join(["(%s, %s, %s, %s, %s, %s)"] * len(rows))
        sql.run(f"{_INSERT} VALUES {values} {_OR_ADD}", [value for row in rows for value in row])
        DayCount.objects.filter(day__range=(rows[0].day, rows[-1].day), games=0).delete()


def rebuild_days() -> Iterator[bool]:
    """Repair the days whose counts differ from their games. Yields whether each was changed."""
    stored = set(DayCount.objects.values_list("day", flat=True).distinct())
    for zone in zones_in_use():
        for day in sorted(stored.union(_days_with_games(zone))):
            if _drift(day, zone):
                yield _repair(day, zone)


def _days_with_games(zone: ZoneInfo) -> Iterator[date]:
    endings = Game.objects.filter(ended_at__isnull=False).order_by("ended_at")
    later = endings
    while moment := later.values_list("ended_at", flat=True).first():
        yield (day := world_day(moment, zone))
        later = endings.filter(ended_at__gt=moment, ended_at__gte=Period.DAY.bounds(day, zone)[1])


@transaction.atomic
def _repair(day: date, zone: ZoneInfo) -> bool:
    lock_for_repair()
    apply(drift := _drift(day, zone))
    return bool(drift)


def _drift(day: date, zone: ZoneInfo) -> list[Change]:
    """The difference between a day's games and its stored counts, in the worlds of this zone.

    Games and counts change in the same transaction, so play does not change it.
    """
    start, end = Period.DAY.bounds(day, zone)
    found = sql.run(
        f"""SELECT {_CELL}, SUM(games) FROM (
            {_counts_sql("ended_at >= %s AND ended_at < %s")}
            UNION ALL SELECT {_CELL}, -games FROM stats_daycount WHERE day = %s
        ) AS counts LEFT JOIN players_application ON players_application.id = world
        WHERE COALESCE(time_zone, %s) = %s GROUP BY {_CELL} HAVING SUM(games) <> 0""",
        [start, end, day, world_zone(None).key, zone.key],
    )
    return [Change(day, *row) for row in found]


def _counts_sql(condition: str) -> str:
    """SQL that counts the ended games that meet `condition`, by `_CELL`."""
    least = "LEAST" if connection.vendor == "postgresql" else "MIN"
    measures = " UNION ALL ".join(f"SELECT {measure} AS measure" for measure in Measure.values)
    return f"""
        SELECT COALESCE(application_id, '{PUBLIC_WORLD.hex}') AS world, draw, measure, CASE measure
            WHEN {Measure.TIME} THEN {least}(elapsed_ms / {BUCKET_MS}, {LAST_BUCKET})
            WHEN {Measure.MOVES} THEN {least}(moves / {BUCKET_MOVES}, {LAST_BUCKET})
            ELSE 0 END AS bucket, COUNT(*) AS games
        FROM games_game JOIN players_player ON players_player.id = player_id
        CROSS JOIN ({measures}) AS measures
        WHERE (status = 'won') = (measure <> {Measure.UNFINISHED})
            AND started_at IS NOT NULL AND ended_at IS NOT NULL AND {condition}
        GROUP BY 1, 2, 3, 4"""
