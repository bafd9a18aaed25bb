"""Which leaderboards there are, and the number under which each is stored."""

from datetime import date, timedelta
from typing import NamedTuple, Self

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


# Stored keys depend on the order of these two lists: add to their ends only.
class Metric(models.TextChoices):
    WINS = "wins", _("most wins")
    TIME = "time", _("best time")
    MOVES = "moves", _("fewest moves")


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


_METRICS, _PERIODS = tuple(Metric), tuple(Period)


class Leaderboard(NamedTuple):
    metric: Metric
    draw: int
    period: Period = Period.ALL
    start: date | None = None
    clean: bool = False

    @classmethod
    def of(
        cls,
        metric: str,
        draw: int = 1,
        period: str = Period.ALL,
        day: date | None = None,
        clean: bool = False,
    ) -> Self:
        """The board whose period holds `day`, or today."""
        period = Period(period)
        return cls(Metric(metric), draw, period, period.start(day or timezone.now().date()), clean)

    @classmethod
    def from_key(cls, key: int) -> Self:
        day, rest = divmod(key, 10_000)
        period, draw, clean, metric = map(int, f"{rest:04}")
        start = date(day // 10_000, day // 100 % 100, day % 100) if day else None
        return cls(_METRICS[metric], draw, _PERIODS[period], start, bool(clean))

    @property
    def key(self) -> int:
        """The start as YYYYMMDD, then one digit each for period, draw, clean and metric."""
        metric, draw, period, start, clean = self
        day = start.year * 10_000 + start.month * 100 + start.day if start else 0
        digits = _PERIODS.index(period) * 1000 + draw * 100 + clean * 10 + _METRICS.index(metric)
        return day * 10_000 + digits

    def value_of(self, score: int) -> int:
        """A lower score is better on every board, so wins are stored negated."""
        return -score if self.metric is Metric.WINS else score
