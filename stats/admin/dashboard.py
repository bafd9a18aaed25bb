"""The panel's first page. An operator sees the parts that their permissions cover."""

from datetime import date, datetime, timedelta
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import admin
from django.core.exceptions import ValidationError
from django.db.models import Count, Q
from django.http import HttpRequest, QueryDict
from django.template.response import TemplateResponse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from games.admin.game_list import settle_overdue
from games.clock import LONGEST_SILENCE
from games.models import Draw, Game, Status
from kosynka.panel.charts import Column, bar_chart
from kosynka.panel.forms import DayField, QueryForm
from kosynka.panel.permissions import may_see
from kosynka.players.admin.worlds import PUBLIC, in_world, offer_worlds, world_of
from kosynka.players.days import world_day, world_zone
from kosynka.players.models import Player
from stats.admin.activity import SKILL_STEP, Activity, activity, skill_spread
from stats.admin.leaderboards import SEE_LEADERBOARDS, leaderboard_query
from stats.day_counts import BUCKET_MOVES, BUCKET_MS, LAST_BUCKET, zones_in_use
from stats.leaderboards import Leaderboard, Period, today_in
from stats.metrics import PLAIN_METRICS, Metric
from stats.models import Measure, world_column
from stats.ranking import Ranking

DEFAULT_DAYS, MOST_DAYS, LEADERS = 30, 3660, 5
_PRESET_RANGES = {7: _("7 days"), 30: _("30 days"), 90: _("90 days"), 365: _("A year")}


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
    played = activity(first, last, world_column(world_of(world)) if world else None)
    running = Count("heard_at", filter=Q(heard_at__gt=now - LONGEST_SILENCE))
    games = Game.objects.filter(in_world(world, "player__application"), status=Status.ACTIVE)
    active = games.aggregate(total=Count("*"), running=running)
    return {
        "active": active,
        "results": played.total,
        "draws": [(Draw(draw).label, results) for draw, results in played.by_draw.items()],
        "timeline": _timeline(played),
        "spreads": [
            _spread(played, Measure.TIME, BUCKET_MS // 60_000, _("Winning times, in minutes")),
            _spread(played, Measure.MOVES, BUCKET_MOVES, _("Moves in a win")),
        ],
    }


def _timeline(played: Activity) -> dict[str, Any]:
    short, full = ("M Y", "YEAR_MONTH_FORMAT") if played.by_month else ("j M", "DATE_FORMAT")
    columns = [
        Column(date_format(day, short), date_format(day, full), (each.won, each.played - each.won))
        for day, each in played.by_date.items()
    ]
    title = _("Games and wins by month") if played.by_month else _("Games and wins by day")
    return bar_chart(title, (_("wins"), _("unfinished")), columns)


def _spread(played: Activity, measure: Measure, width: int, title: object) -> dict[str, Any]:
    used = [bucket for which, _draw, bucket in played.spreads if which == measure] or [0]
    columns = []
    for bucket in range(max(min(used) - 1, 0), min(max(used) + 1, LAST_BUCKET) + 1):
        low = bucket * width
        high = low + width - (measure is Measure.MOVES)  # moves are whole; minutes are not
        label, name = (f"{low}+",) * 2 if bucket == LAST_BUCKET else (str(low), f"{low}–{high}")
        columns.append(Column(label, name, [played.spreads[measure, d, bucket] for d in Draw]))
    return bar_chart(title, Draw.labels, columns)


def _skill_chart(world: str) -> dict[str, Any]:
    players = skill_spread(world_column(world_of(world)) if world else None)
    columns = [
        Column(str(low), f"{low}–{low + SKILL_STEP}%", [players[draw, low] for draw in Draw])
        for low in range(0, 100, SKILL_STEP)
    ]
    title = _("Skill of the players with ten rated games or more, in per cent")
    return bar_chart(title, Draw.labels, columns)


def _leaders(world: UUID | None) -> list[dict[str, Any]]:
    """Today's leaderboards. Those for score and bank are shown only when they have rows."""
    always = [*((metric, Period.DAY) for metric in PLAIN_METRICS), (Metric.TIME, Period.DAILY)]
    scored = [(metric, Period.DAY) for metric in (Metric.SCORE, Metric.BANK)]
    today = today_in(world)
    leaderboards = [
        Leaderboard.of(metric, draw, period, today, world=world)
        for choices in (always, scored)
        for draw in Draw.values
        for metric, period in choices
    ]
    return [
        {
            "leaderboard": leaderboard,
            "draw": Draw(leaderboard.draw).label,
            "name": _name_of(leaderboard),
            "query": leaderboard_query(leaderboard),
            "rows": rows,
        }
        for leaderboard in leaderboards
        if (rows := Ranking(leaderboard).page(LEADERS).rows) or leaderboard.metric in PLAIN_METRICS
    ]


def _name_of(leaderboard: Leaderboard) -> object:
    is_daily = leaderboard.period is Period.DAILY
    return leaderboard.period.label if is_daily else leaderboard.metric.label
