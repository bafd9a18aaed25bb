"""Statistics on other apps' pages."""

from typing import Any

from django.contrib import admin
from django.db.models import FilteredRelation, Prefetch, Q, QuerySet
from django.db.models.functions import Coalesce
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from kosynka.panel.extensions import Extension
from kosynka.players.models import Player
from stats.api.figures import statistics_json
from stats.models import ALL_DRAWS, Totals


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
        return {"modes": [figures[name] for name in ("total", "draw1", "draw3")]}
