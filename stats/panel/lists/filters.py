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


class DateRangeFilter(admin.DateFieldListFilter):
    """Django's ready ranges, and a form for any other."""

    template = "panel/date_filter.html"

    def __init__(self, field: Any, request: HttpRequest, *others: Any, **named: Any) -> None:
        super().__init__(field, request, *others, **named)
        self.ends = [
            (label, name, request.GET.get(name, "")[:10])
            for label, name in (
                (_("From"), self.lookup_kwarg_since),
                (_("Before"), self.lookup_kwarg_until),
            )
        ]
        self.kept = [
            (name, value)
            for name, values in request.GET.lists()
            for value in values
            if name != "p" and not name.startswith(self.field_generic)
        ]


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
