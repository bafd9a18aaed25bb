"""Statistics on other apps' pages."""

from datetime import date, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.contrib import admin
from django.db.models import (
    Case,
    FilteredRelation,
    OuterRef,
    Prefetch,
    Q,
    QuerySet,
    Subquery,
    Sum,
    When,
)
from django.db.models.functions import Coalesce
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import Draw, Game, Passes
from kosynka.panel.permissions import may_see
from kosynka.panel.registry import Extension
from kosynka.players.days import world_day
from kosynka.players.models import Application, Player
from stats.admin.activity import activity
from stats.api.figures import statistics_json
from stats.day_counts import zones_in_use
from stats.models import ALL_DRAWS, DayCount, Measure, Totals


@admin.display(description=_("played"), ordering=Coalesce("overall__played", 0))
def played(player: Player) -> int:
    return sum(row.played for row in player.totals.all())


@admin.display(description=_("wins"), ordering=Coalesce("overall__won", 0))
def won(player: Player) -> int:
    return sum(row.won for row in player.totals.all())


class StatisticsOfPlayer(Extension):
    model = Player
    columns = (played, won)
    template = "admin/stats/statistics.html"

    def annotate(self, rows: QuerySet[Player]) -> QuerySet[Player]:
        # The relation is joined only when the list is sorted by it.
        overall = FilteredRelation("totals", condition=Q(totals__draw=ALL_DRAWS))
        shown = Prefetch("totals", Totals.objects.filter(draw=ALL_DRAWS))
        return rows.annotate(overall=overall).prefetch_related(shown)

    def block(self, request: HttpRequest, row: Player) -> dict[str, Any]:
        figures = statistics_json(row)
        modes = [figures["total"] | {"name": [_("Total")]}]
        modes += [figures[f"draw{draw.value}"] | {"name": [draw.label]} for draw in Draw]
        modes += [
            each | {"name": [Draw(each["draw"]).label, Passes(each["passes"]).label]}
            for each in figures["limited"]
        ]
        return {"modes": modes, "player": row}


@admin.display(description=_("games in 30 days"), ordering="recent_games")
def recent_games(application: Any) -> int:
    return int(application.recent_games)


class UseOfApplication(Extension):
    model = Application
    columns = (recent_games,)
    template = "admin/stats/use.html"

    def annotate(self, rows: QuerySet[Application]) -> QuerySet[Application]:
        starts = [When(time_zone=zone.key, then=_recent_days(zone)[0]) for zone in zones_in_use()]
        rows = rows.annotate(first_recent_day=Case(*starts))
        days = DayCount.objects.filter(day__gte=OuterRef("first_recent_day"), world=OuterRef("pk"))
        once = days.exclude(measure=Measure.MOVES).values("world").annotate(total=Sum("games"))
        return rows.annotate(recent_games=Coalesce(Subquery(once.values("total")), 0))

    def block(self, request: HttpRequest, row: Application) -> dict[str, Any]:
        return {
            "world": row.id,
            "results": activity(*_recent_days(ZoneInfo(row.time_zone)), row.id).total,
            "link_games": may_see(request, Game),
        }


def _recent_days(zone: ZoneInfo) -> tuple[date, date]:
    today = world_day(timezone.now(), zone)
    return today - timedelta(29), today
