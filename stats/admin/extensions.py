"""Statistics on other apps' pages."""

from datetime import date, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.contrib import admin
from django.db.models import Case, FilteredRelation, OuterRef, Prefetch, Q, QuerySet, When
from django.db.models.functions import Coalesce
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import Draw, Game, Passes
from kosynka.panel.permissions import may_see
from kosynka.panel.registry import Extension
from kosynka.players.days import world_day, world_zone
from kosynka.players.models import Application, Player
from stats.admin.dashboard import PLAYED, WON, GameCounts
from stats.api.statistics import statistics_json
from stats.day_counts import zones_in_use
from stats.models import ALL_DRAWS, DayCount, Totals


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
        total = days.values("world").annotate(total=PLAYED).values("total")
        return rows.annotate(recent_games=Coalesce(total, 0))

    def block(self, request: HttpRequest, row: Application) -> dict[str, Any]:
        days = DayCount.objects.filter(world=row.id, day__range=_recent_days(world_zone(row.id)))
        results = GameCounts(**days.aggregate(played=PLAYED, won=WON))
        return {"world": row.id, "results": results, "link_games": may_see(request, Game)}


def _recent_days(zone: ZoneInfo) -> tuple[date, date]:
    today = world_day(timezone.now(), zone)
    return today - timedelta(29), today
