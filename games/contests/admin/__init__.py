"""What contests add to the panel: their own pages, and blocks on other apps' pages."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.contests.admin.contests import ContestAdmin
from games.contests.models import Contest
from games.contests.services.lookup import contests_of_player
from games.models import Game
from kosynka.panel.permissions import may_see
from kosynka.panel.registry import Dependants, Extension, PanelParts
from kosynka.players.models import Application, Player

_LATEST = 5


def takes_part(operator: Player, contest_ids: Sequence[UUID]) -> bool:
    return contests_of_player(operator).filter(id__in=contest_ids).exists()


class _ContestsBlock(Extension):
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

    title, parameter_name = _("contest"), "deal__contest_id"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(chosen, chosen[:8])] if (chosen := self.value()) else []

    def queryset(self, request: HttpRequest, queryset: QuerySet[Game]) -> QuerySet[Game]:
        contest = Contest.objects.filter(id=str(self.value())).first()
        return queryset & contest.all_games if contest else queryset.none()


class ContestOfGame(_ContestsBlock):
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


class ContestsOfPlayer(_ContestsBlock):
    model = Player

    def contests(self, row: Player) -> QuerySet[Contest]:
        return contests_of_player(row)


class ContestsOfApplication(_ContestsBlock):
    model = Application

    def contests(self, row: Application) -> QuerySet[Contest]:
        return row.contests.all()

    def dependants(self, rows: Sequence[Application]) -> list[Dependants]:
        return [Dependants(_("contests"), Contest.objects.filter(application__in=rows).count())]


PANEL = PanelParts(
    extensions=[ContestOfGame(), ContestsOfPlayer(), ContestsOfApplication()],
    permissions={
        "contests.view_contest": _("Contests: see and export"),
        "contests.change_contest": _("Contests: change, close, and strike entrants out"),
        "contests.delete_contest": _("Contests: cancel those with no entrant"),
    },
)

admin.site.register(Contest, ContestAdmin)
