"""Contests on other apps' pages."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.contests.models import Contest, Entrant
from games.models import Game
from kosynka.panel.permissions import may_see
from kosynka.panel.registry import Dependants, Extension
from kosynka.players.models import Application, Player

_LATEST = 5


def takes_part(operator: Player, contest_ids: Sequence[UUID]) -> bool:
    return _contests_of(operator).filter(id__in=contest_ids).exists()


def _contests_of(player: Player) -> QuerySet[Contest]:
    entered = Entrant.objects.filter(player=player).values("contest")
    return Contest.objects.filter(Q(organiser=player) | Q(id__in=entered))


class _Contests(Extension):
    template = "admin/contests/latest.html"

    def contests(self, row: Any) -> QuerySet[Contest]:
        raise NotImplementedError

    def block(self, request: HttpRequest, row: Any) -> dict[str, Any] | None:
        if not may_see(request, Contest):
            return None
        now, latest = timezone.now(), self.contests(row).order_by("-created_at")[:_LATEST]
        return {"contests": [(each, each.status(now)) for each in latest]} if latest else None


class ContestFilter(admin.SimpleListFilter):
    """A contest's games, with the challenger's. It is shown only when a link has chosen one."""

    title, parameter_name = gettext_lazy("contest"), "deal__contest_id"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(chosen, chosen[:8])] if (chosen := self.value()) else []

    def queryset(self, request: HttpRequest, queryset: QuerySet[Game]) -> QuerySet[Game]:
        contest = Contest.objects.filter(id=self.value()).first()
        return queryset & contest.all_games if contest else queryset.none()


class ContestOfGame(_Contests):
    model = Game
    filters = [ContestFilter]

    def contests(self, row: Game) -> QuerySet[Contest]:
        return Contest.objects.filter(Q(id=row.deal.contest_id) | Q(game=row))

    def dependants(self, rows: Sequence[Game]) -> list[Dependants]:
        """Deleting these changes standings that other people have seen."""
        challenges = Contest.objects.filter(game__in=rows).count()
        return [
            Dependants(_("challengers’ results, in their challenges’ standings"), challenges),
            Dependants(_("results in contests’ standings"), sum(row.is_contest for row in rows)),
        ]


class ContestsOfPlayer(_Contests):
    model = Player

    def contests(self, row: Player) -> QuerySet[Contest]:
        return _contests_of(row)


class ContestsOfApplication(_Contests):
    model = Application

    def contests(self, row: Application) -> QuerySet[Contest]:
        return row.contests.all()

    def dependants(self, rows: Sequence[Application]) -> list[Dependants]:
        return [Dependants(_("contests"), Contest.objects.filter(application__in=rows).count())]
