"""Which leaderboards there are, and the rows in which they are stored."""

from collections.abc import Collection, Iterable
from datetime import date, timedelta
from typing import Any, NamedTuple, Self
from uuid import UUID

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.rules import Rules, Scoring
from kosynka import sql
from stats.metrics import Metric as Metric
from stats.models import ALL_TIME, NO_LIMIT, PUBLIC_WORLD, StoredLeaderboard, world_column

COLUMNS = "metric, draw, period, start, is_clean, passes, world"


class Period(models.TextChoices):
    ALL = "all", _("all time")
    MONTH = "month", _("month")
    WEEK = "week", _("week")
    DAY = "day", _("day")
    DAILY = "daily", _("daily deal")

    def start(self, day: date) -> date | None:
        """The first day of the period that holds `day`."""
        if self is Period.ALL:
            return None
        if self is Period.MONTH:
            return day.replace(day=1)
        return day - timedelta(day.weekday()) if self is Period.WEEK else day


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
        """The leaderboard whose period holds `day`, or today. The bank has Vegas's passes."""
        metric, period = Metric(metric), Period(period)
        if metric is Metric.BANK:
            passes = Rules(draw, scoring=Scoring.VEGAS).passes
        start = period.start(day or timezone.now().date())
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

    def value_of(self, score: int) -> int:
        """A lower score is better on every leaderboard, so some values are stored negated."""
        return self.metric.sign * score


def id_of(leaderboard: Leaderboard) -> int | None:
    """None until someone has stood on it."""
    matches = " AND ".join(f"{name} = %s" for name in COLUMNS.split(", "))
    found = sql.run(f"SELECT id FROM stats_leaderboard WHERE {matches}", leaderboard.to_columns())
    return found[0][0] if found else None


def with_id(key: int) -> Leaderboard | None:
    found = sql.run(f"SELECT {COLUMNS} FROM stats_leaderboard WHERE id = %s", [key])
    return Leaderboard.from_columns(found[0]) if found else None


def ids_of(leaderboards: Collection[Leaderboard]) -> dict[Leaderboard, int]:
    """The ids of those that are stored. All are of one world, and of few dates."""
    if not leaderboards:
        return {}
    (world,) = {world_column(each.world) for each in leaderboards}
    starts = {each.start or ALL_TIME for each in leaderboards}
    found = sql.run(
        f"SELECT id, {COLUMNS} FROM stats_leaderboard"
        f" WHERE world = %s AND start IN ({sql.placeholders(len(starts))})",
        [world, *starts],
    )
    ids = {Leaderboard.from_columns(columns): key for key, *columns in found}
    return {each: ids[each] for each in leaderboards if each in ids}


def store(leaderboards: Collection[Leaderboard]) -> dict[Leaderboard, int]:
    """`ids_of`, making the rows that are missing. It comes before any standing is written."""
    ids = ids_of(leaderboards)
    if missing := [each.to_columns() for each in leaderboards if each not in ids]:
        # In order, since the day's first winners wait for one another's new rows.
        names = COLUMNS.split(", ")
        rows = [StoredLeaderboard(**dict(zip(names, row, strict=True))) for row in sorted(missing)]
        StoredLeaderboard.objects.bulk_create(rows, ignore_conflicts=True)
        return ids_of(leaderboards)
    return ids
