"""What identifies a leaderboard, and finding or creating its id."""

from calendar import monthrange
from collections.abc import Collection, Iterable, Sequence
from datetime import UTC, date, datetime, timedelta
from typing import Any, NamedTuple, Self
from uuid import UUID
from zoneinfo import ZoneInfo

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import Deal
from kosynka import sql
from kosynka.players.days import day_start, world_day, world_zone
from stats.metrics import OLDER_METRICS, Metric
from stats.models import (
    ALL_TIME,
    NO_LIMIT,
    PUBLIC_WORLD,
    NewerLeaderboard,
    StoredLeaderboard,
    world_column,
)

COLUMNS = "metric, draw, period, start, is_clean, passes, world"


class Period(models.TextChoices):
    ALL = "all", _("all time")
    MONTH = "month", _("month")
    WEEK = "week", _("week")
    DAY = "day", _("day")
    DAILY = "daily", _("daily deal")

    def start(self, day: date) -> date | None:
        """The first day of the period that includes `day`."""
        if self is Period.ALL:
            return None
        if self is Period.MONTH:
            return day.replace(day=1)
        return day - timedelta(day.weekday()) if self is Period.WEEK else day

    def bounds(self, start: date, zone: ZoneInfo) -> tuple[datetime, datetime]:
        """The first moment of the period that begins on `start`, and of the period after it."""
        lengths = {Period.MONTH: monthrange(start.year, start.month)[1], Period.WEEK: 7}
        return _midnight(start, 0, zone), _midnight(start, lengths.get(self, 1), zone)


def today_in(world: UUID | None) -> date:
    return world_day(timezone.now(), world_zone(world))


def _midnight(day: date, days_later: int, zone: ZoneInfo) -> datetime:
    try:
        return day_start(day + timedelta(days_later), zone)
    except OverflowError:  # a query may name the first or the last day of the calendar
        return datetime.max.replace(tzinfo=UTC) if days_later else datetime.min.replace(tzinfo=UTC)


class Leaderboard(NamedTuple):
    metric: Metric
    draw: int
    period: Period = Period.ALL
    start: date | None = None
    clean: bool = False
    passes: int | None = None
    world: UUID | None = None

    @classmethod
    def of(
        cls,
        metric: str,
        draw: int = 1,
        period: str = Period.ALL,
        day: date | None = None,
        clean: bool = False,
        passes: int | None = None,
        world: UUID | None = None,
    ) -> Self:
        """The leaderboard whose period includes `day`, or today.

        The metric may override `clean` and `passes`.
        """
        metric, period = Metric(metric), Period(period)
        clean, passes = clean and metric.formula.has_clean, metric.formula.passes(draw, passes)
        start = None if period is Period.ALL else period.start(day or today_in(world))
        return cls(metric, draw, period, start, clean, passes, world)

    @classmethod
    def from_columns(cls, columns: Iterable[Any]) -> Self:
        """From `COLUMNS`, as either driver returns them."""
        metric, draw, period, start, clean, passes, world = columns
        period, world = Period(period), sql.as_uuid(world)
        return cls(
            Metric(metric),
            draw,
            period,
            None if period is Period.ALL else start,
            bool(clean),
            passes or None,
            None if world == PUBLIC_WORLD else world,
        )

    def to_columns(self) -> tuple[object, ...]:
        metric, draw, period, start, clean, passes, world = self
        start, passes = start or ALL_TIME, passes or NO_LIMIT
        return metric.value, draw, period.value, start, clean, passes, world_column(world)

    def bounds(self) -> tuple[datetime, datetime] | tuple[None, None]:
        """When it starts and ends. A daily deal keeps its hours if the time zone is changed."""
        if self.start is None:
            return None, None
        starts_at, ends_at = self.period.bounds(self.start, world_zone(self.world))
        if self.period is Period.DAILY:
            deals = Deal.objects.filter(application=self.world, date=self.start, draw=self.draw)
            if day_end := next((deal.day_end for deal in deals), None):
                return starts_at + (day_end - ends_at), day_end
        return starts_at, ends_at


def select(query: str, params: Sequence[object]) -> list[tuple[Any, ...]]:
    """Run a query on both tables of leaderboards.

    In the query, `{table}` is the table's name, and `{sign}` is a minus for the table whose ids
    are negated everywhere else.
    """
    older = query.format(table=StoredLeaderboard._meta.db_table, sign="")
    newer = query.format(table=NewerLeaderboard._meta.db_table, sign="-")
    return sql.run(f"{older} UNION ALL {newer}", [*params, *params])


def id_of(leaderboard: Leaderboard) -> int | None:
    """None until it has had a standing."""
    matches = " AND ".join(f"{name} = %s" for name in COLUMNS.split(", "))
    found = select(f"SELECT {{sign}}id FROM {{table}} WHERE {matches}", leaderboard.to_columns())
    return found[0][0] if found else None


def with_id(key: int) -> Leaderboard | None:
    found = select(f"SELECT {COLUMNS} FROM {{table}} WHERE id = {{sign}}(%s)", [key])
    return Leaderboard.from_columns(found[0]) if found else None


def starting_on(days: Collection[date], world: UUID | None) -> dict[Leaderboard, int]:
    """The ids of a world's leaderboards that start on these days."""
    found = select(
        f"SELECT {{sign}}id, {COLUMNS} FROM {{table}}"
        f" WHERE world = %s AND start IN ({sql.placeholders(len(days))})",
        [world_column(world), *days],
    )
    return {Leaderboard.from_columns(columns): key for key, *columns in found}


def ids_of(leaderboards: Collection[Leaderboard]) -> dict[Leaderboard, int]:
    """The ids of those that have one. They must all be in the same world."""
    if not leaderboards:
        return {}
    (world,) = {each.world for each in leaderboards}
    ids = starting_on({each.start or ALL_TIME for each in leaderboards}, world)
    return {each: ids[each] for each in leaderboards if each in ids}


def store(leaderboards: Collection[Leaderboard]) -> dict[Leaderboard, int]:
    """Like `ids_of`, but creates the missing rows. Call it before writing any standing."""
    ids = ids_of(leaderboards)
    # Sorted, so that two transactions that insert the same rows cannot deadlock.
    missing = sorted(each.to_columns() for each in leaderboards if each not in ids)
    if not missing:
        return ids
    rows = [dict(zip(COLUMNS.split(", "), row, strict=True)) for row in missing]
    older = [StoredLeaderboard(**row) for row in rows if row["metric"] in OLDER_METRICS]
    newer = [NewerLeaderboard(**row) for row in rows if row["metric"] not in OLDER_METRICS]
    StoredLeaderboard.objects.bulk_create(older, ignore_conflicts=True)
    NewerLeaderboard.objects.bulk_create(newer, ignore_conflicts=True)
    return ids_of(leaderboards)
