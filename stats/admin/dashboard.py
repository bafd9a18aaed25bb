"""The panel's first page. An operator sees the parts that their permissions cover."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from itertools import groupby, product
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import admin
from django.core.exceptions import ValidationError
from django.db.models import Count, F, Q, Sum
from django.http import HttpRequest, QueryDict
from django.template.response import TemplateResponse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from games.admin.games import settle_overdue
from games.clock import LONGEST_SILENCE
from games.models import Draw, Game, Status
from kosynka.panel.charts import Column, bar_chart
from kosynka.panel.forms import DayField, QueryForm
from kosynka.panel.permissions import may_see
from kosynka.players.admin.worlds import PUBLIC, in_world, offer_worlds, world_of
from kosynka.players.days import world_day, world_zone
from kosynka.players.models import Player
from stats.admin.leaderboards import SEE_LEADERBOARDS, leaderboard_query
from stats.day_counts import BUCKET_MOVES, BUCKET_MS, LAST_BUCKET, zones_in_use
from stats.leaderboards import Leaderboard, Period, today_in
from stats.metrics import NO_PLACE, ONE_WIN, PLAIN_METRICS, Metric
from stats.models import DayCount, Measure, NewerLeaderboard, Standing, world_column
from stats.ranking import Ranking

DEFAULT_DAYS, MOST_DAYS, LEADERS = 30, 3660, 5
_PRESET_RANGES = {7: _("7 days"), 30: _("30 days"), 90: _("90 days"), 365: _("A year")}
_MOST_DAILY_COLUMNS = 366  # a longer range is counted by month
_SKILL_STEP = 5  # per cent

# Sums of `DayCount` rows. A win is counted under two measures, so one of them is left out.
PLAYED = Sum("games", filter=~Q(measure=Measure.MOVES), default=0)
WON = Sum("games", filter=Q(measure=Measure.TIME), default=0)


@dataclass
class GameCounts:
    played: int = 0
    won: int = 0

    @property
    def win_rate(self) -> float | None:
        return self.won / self.played if self.played else None


class WorldForm(QueryForm):
    world = forms.ChoiceField(label=_("World"), required=False)

    def __init__(self, query: QueryDict, **defaults: object) -> None:
        super().__init__(query, **defaults)
        offer_worlds(self, ("", _("all worlds")))

    def chosen(self) -> str:
        """Empty for all worlds."""
        return str(self.cleaned_data["world"]) if self.is_valid() else ""


class RangeForm(WorldForm):
    start = DayField(label=_("From"))
    end = DayField(label=_("To"))

    def clean(self) -> None:
        if not self.errors:
            days = (self.cleaned_data["end"] - self.cleaned_data["start"]).days + 1
            if days < 1:
                raise ValidationError(_("The range ends before it starts."))
            if days > MOST_DAYS:
                raise ValidationError(_("Choose a range of at most ten years."))


def dashboard_view(request: HttpRequest) -> TemplateResponse:
    now = timezone.now()
    world = WorldForm(request.GET).chosen()
    # With all worlds, the range reaches the latest of their days, so that no game is left out.
    zones = {world_zone(world_of(world))} if world else zones_in_use()
    today = max(world_day(now, zone) for zone in zones)
    first, last = today - timedelta(DEFAULT_DAYS - 1), today
    form = RangeForm(request.GET, start=first, end=last)
    if form.is_valid():
        first, last = form.cleaned_data["start"], form.cleaned_data["end"]
    context: dict[str, Any] = {
        "world": world,
        "title": _("Dashboard"),
        "form": form,
        "zones": sorted(zone.key for zone in zones),
        "first": first,
        "last": last,
        "ranges": [
            (label, start, (start, today) == (first, last))
            for days, label in _PRESET_RANGES.items()
            for start in [today - timedelta(days - 1)]
        ],
    }
    if may_see(request, Player):
        context["players"] = _players(first, last, world)
    if may_see(request, Game):
        settle_overdue()
        context |= _games(now, first, last, world)
    if request.user.has_perm(SEE_LEADERBOARDS):
        context["skill"] = _skill_chart(world)
        context["leaders"] = _leaders(world_of(world or PUBLIC))
    context |= admin.site.each_context(request)
    return TemplateResponse(request, "admin/stats/dashboard.html", context)


def _players(first: date, last: date, world: str) -> dict[str, int]:
    zone = world_zone(world_of(world or PUBLIC))
    start, end = Period.DAY.bounds(first, zone)[0], Period.DAY.bounds(last, zone)[1]
    return Player.objects.filter(in_world(world)).aggregate(
        total=Count("*"),
        guests=Count("is_guest", filter=Q(is_guest=True)),
        new=Count("joined_at", filter=Q(joined_at__gte=start, joined_at__lt=end)),
    )


def _games(now: datetime, first: date, last: date, world: str) -> dict[str, Any]:
    running = Count("heard_at", filter=Q(heard_at__gt=now - LONGEST_SILENCE))
    games = Game.objects.filter(in_world(world, "player__application"), status=Status.ACTIVE)
    counts = DayCount.objects.filter(_stored_in(world), day__range=(first, last), games__gt=0)
    total, by_draw = GameCounts(), {draw: GameCounts() for draw in Draw}
    by_day = defaultdict[date, GameCounts](GameCounts)
    sums = counts.values_list("day", "draw").annotate(played=PLAYED, won=WON)
    for day, draw, played, won in sums:
        for each in (total, by_draw[draw], by_day[day]):
            each.played += played
            each.won += won
    buckets = counts.values_list("measure", "draw", "bucket").annotate(Sum("games"))
    return {
        "active": games.aggregate(total=Count("*"), running=running),
        "results": total,
        "draws": [(draw.label, each) for draw, each in by_draw.items()],
        "timeline": _timeline(by_day, first, last),
        "spreads": [
            _spread(buckets, Measure.TIME, BUCKET_MS // 60_000, _("Winning times, in minutes")),
            _spread(buckets, Measure.MOVES, BUCKET_MOVES, _("Moves in a win")),
        ],
    }


def _stored_in(world: str) -> Q:
    """Like `in_world`, for the tables that store a `world_column`."""
    return Q(world=world_column(world_of(world))) if world else Q()


def _timeline(by_day: dict[date, GameCounts], first: date, last: date) -> dict[str, Any]:
    days = [first + timedelta(number) for number in range((last - first).days + 1)]
    by_month = len(days) > _MOST_DAILY_COLUMNS
    short, full = ("M Y", "YEAR_MONTH_FORMAT") if by_month else ("j M", "DATE_FORMAT")
    columns = []
    for start, its_days in groupby(days, (Period.MONTH if by_month else Period.DAY).start):
        assert start
        counts = [by_day[day] for day in its_days]
        played, won = sum(each.played for each in counts), sum(each.won for each in counts)
        label, name = date_format(start, short), date_format(start, full)
        columns.append(Column(label, name, (won, played - won)))
    title = _("Games and wins by month") if by_month else _("Games and wins by day")
    return bar_chart(title, (_("wins"), _("unfinished")), columns)


def _spread(buckets: Iterable[Any], measure: Measure, width: int, title: object) -> dict[str, Any]:
    wins = Counter({(draw, bucket): games for of, draw, bucket, games in buckets if of == measure})
    used = [bucket for _draw, bucket in wins] or [0]
    columns = []
    for bucket in range(max(min(used) - 1, 0), min(max(used) + 1, LAST_BUCKET) + 1):
        low = bucket * width
        high = low + width - (measure is Measure.MOVES)  # moves are whole; minutes are not
        label, name = (f"{low}+",) * 2 if bucket == LAST_BUCKET else (str(low), f"{low}–{high}")
        columns.append(Column(label, name, [wins[draw, bucket] for draw in Draw]))
    return bar_chart(title, Draw.labels, columns)


def _skill_chart(world: str) -> dict[str, Any]:
    """The players on the all-time skill leaderboards, by their `win_rate`."""
    leaderboards = NewerLeaderboard.objects.filter(metric=Metric.SKILL, period=Period.ALL)
    draws = {-each.id: each.draw for each in leaderboards.filter(_stored_in(world))}
    standings = Standing.objects.filter(board__in=draws, score__lt=NO_PLACE)
    steps = standings.annotate(step=F("value_sum") / F("games") / (ONE_WIN * _SKILL_STEP // 100))
    players = Counter[tuple[int, int]]()
    for board, step, count in steps.values_list("board", "step").annotate(Count("score")):
        players[draws[board], min(max(step * _SKILL_STEP, 0), 100 - _SKILL_STEP)] += count
    columns = [
        Column(str(low), f"{low}–{low + _SKILL_STEP}%", [players[draw, low] for draw in Draw])
        for low in range(0, 100, _SKILL_STEP)
    ]
    title = _("Skill of the players with ten rated games or more, in per cent")
    return bar_chart(title, Draw.labels, columns)


def _leaders(world: UUID | None) -> list[dict[str, Any]]:
    """Today's leaderboards. Those for score and bank are shown only when they have rows."""
    always = [*((metric, Period.DAY) for metric in PLAIN_METRICS), (Metric.TIME, Period.DAILY)]
    scored = [(metric, Period.DAY) for metric in (Metric.SCORE, Metric.BANK)]
    today = today_in(world)
    boxes = []
    for choices in (always, scored):
        for draw, (metric, period) in product(Draw, choices):
            leaderboard = Leaderboard.of(metric, draw.value, period, today, world=world)
            rows = Ranking(leaderboard).page(LEADERS).rows
            if rows or choices is always:
                name = period.label if period is Period.DAILY else metric.label
                query = leaderboard_query(leaderboard)
                boxes.append({"name": name, "draw": draw.label, "query": query, "rows": rows})
    return boxes
