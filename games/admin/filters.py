from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.models import Game, Unranked

_RANKED = Q(forfeit="", disqualified=False)
RANKINGS = {
    "yes": (_("ranked"), _RANKED),
    "no": (_("unranked"), ~_RANKED),
    "known_deal": (Unranked.KNOWN_DEAL.label, Q(forfeit=Unranked.KNOWN_DEAL, disqualified=False)),
    "solver": (Unranked.SOLVER.label, Q(forfeit=Unranked.SOLVER, disqualified=False)),
    "disqualified": (Unranked.DISQUALIFIED.label, Q(disqualified=True)),
}


class RankingFilter(admin.SimpleListFilter):
    title, parameter_name = _("ranking"), "ranked"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [(name, label) for name, (label, _games) in RANKINGS.items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Game]) -> QuerySet[Game]:
        return queryset.filter(RANKINGS[name][1]) if (name := self.value()) else queryset


class ClockFilter(admin.SimpleListFilter):
    title, parameter_name = _("clock"), "plausible__exact"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("1", _("plausible")), ("0", _("implausible"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Game]) -> QuerySet[Game]:
        chosen = self.value()
        return queryset.filter(plausible=chosen in ("1", "True")) if chosen else queryset
