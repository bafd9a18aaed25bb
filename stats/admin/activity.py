"""The figures behind the dashboard's charts."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date, timedelta
from uuid import UUID

from django.db.models import Count, F, Sum

from games.rules import DRAWS
from stats.leaderboards import Period
from stats.metrics import NO_PLACE, ONE_WIN, Metric
from stats.models import DayCount, Measure, NewerLeaderboard, Standing

MOST_DAILY_COLUMNS = 366  # a longer range is counted by month
SKILL_STEP = 5  # per cent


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


def skill_spread(world: UUID | None = None) -> Counter[tuple[int, int]]:
    """Players on the all-time skill leaderboards, by draw mode and `win_rate` rounded down."""
    leaderboards = NewerLeaderboard.objects.filter(metric=Metric.SKILL, period=Period.ALL)
    leaderboards = leaderboards.filter(world=world) if world else leaderboards
    draws = {-key: draw for key, draw in leaderboards.values_list("id", "draw")}
    standings = Standing.objects.filter(board__in=draws, score__lt=NO_PLACE)
    steps = standings.annotate(step=F("value_sum") / F("games") / (ONE_WIN * SKILL_STEP // 100))
    spread = Counter[tuple[int, int]]()
    for board, step, players in steps.values_list("board", "step").annotate(Count("score")):
        spread[draws[board], min(max(step * SKILL_STEP, 0), 100 - SKILL_STEP)] += players
    return spread
