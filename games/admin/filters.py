from typing import Any

from django.contrib import admin
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.models import RANKED, Game, Passes, Unranked, UnrankedDetail
from kosynka.players.admin.worlds import PUBLIC, WorldFilter
from kosynka.players.models import Player

_NOT_DISQUALIFIED, _TOO_FAST = Q(disqualified=False), Q(too_fast=True, forfeit="")
_CAUSES: dict[Unranked | UnrankedDetail, Q] = {
    Unranked.KNOWN_DEAL: _NOT_DISQUALIFIED & Q(forfeit=Unranked.KNOWN_DEAL),
    UnrankedDetail.CONTEST: _NOT_DISQUALIFIED & Q(is_contest=True),
    UnrankedDetail.PRACTICE: _NOT_DISQUALIFIED & Q(is_practice=True),
    Unranked.SOLVER: _NOT_DISQUALIFIED & Q(forfeit=Unranked.SOLVER),
    Unranked.DISQUALIFIED: ~_NOT_DISQUALIFIED | _TOO_FAST,
    UnrankedDetail.TOO_FAST: _NOT_DISQUALIFIED & _TOO_FAST,
}
RANKINGS = {
    "yes": (_("ranked"), RANKED),
    "no": (_("unranked"), ~RANKED),
    **{cause.value: (cause.label, games) for cause, games in _CAUSES.items()},
}
UNLIMITED = "none"
PASS_LIMITS = [(UNLIMITED, _("no limit")), *((str(each.value), each.label) for each in Passes)]


def passes_of(choice: str) -> int | None:
    return None if choice == UNLIMITED else int(choice)


class PlayersWorldFilter(WorldFilter):
    column = "player__application"

    def queryset(self, request: HttpRequest, queryset: QuerySet[Game]) -> QuerySet[Game]:
        if self.value() != PUBLIC:
            return super().queryset(request, queryset)
        # Given a join, SQLite starts from the public world's players and sorts all their games.
        outsiders = Player.everyone.filter(pk=OuterRef("player"), application__isnull=False)
        return queryset.filter(~Exists(outsiders))


class PassesFilter(admin.SimpleListFilter):
    title, parameter_name = _("passes"), "passes"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return PASS_LIMITS

    def queryset(self, request: HttpRequest, queryset: QuerySet[Game]) -> QuerySet[Game]:
        return queryset.filter(passes=passes_of(chosen)) if (chosen := self.value()) else queryset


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
