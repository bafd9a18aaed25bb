"""What was played over a range of days, read from the day counts."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date, timedelta
from uuid import UUID

from django.db.models import Sum

from games.rules import DRAWS
from stats.models import DayCount, Measure

MOST_DAILY_COLUMNS = 366  # a longer range is counted by month


@dataclass
class GameCounts:
    played: int = 0
    won: int = 0

    @property
    def win_rate(self) -> float | None:
        return self.won / self.played if self.played else None


@dataclass
class Activity:
    by_month: bool
    by_date: dict[date, GameCounts]  # each day, or the first day of each month
    by_draw: dict[int, GameCounts]
    total: GameCounts = field(default_factory=GameCounts)
    spreads: Counter[tuple[int, int, int]] = field(default_factory=Counter)  # measure, draw, bucket


def activity(first: date, last: date, world: UUID | None = None) -> Activity:
    """`world` is as `stats.models.world_column` gives it. Without it, all worlds are counted."""
    days = [first + timedelta(number) for number in range((last - first).days + 1)]
    by_month = len(days) > MOST_DAILY_COLUMNS
    column_of = {day: day.replace(day=1) if by_month else day for day in days}
    found = Activity(
        by_month,
        {column: GameCounts() for column in column_of.values()},
        {draw: GameCounts() for draw in DRAWS},
    )
    counts = DayCount.objects.filter(day__range=(first, last), games__gt=0)
    counts = counts.filter(world=world) if world else counts
    # A win is counted under two measures, so one of them is left out.
    once = counts.exclude(measure=Measure.MOVES).values_list("day", "draw", "measure")
    for day, draw, measure, games in once.annotate(Sum("games")):
        for results in (found.by_date[column_of[day]], found.by_draw[draw], found.total):
            results.played += games
            results.won += games if measure == Measure.TIME else 0
    wins = counts.exclude(measure=Measure.UNFINISHED).values_list("measure", "draw", "bucket")
    for measure, draw, bucket, games in wins.annotate(Sum("games")):
        found.spreads[measure, draw, bucket] = games
    return found
