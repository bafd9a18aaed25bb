"""The list of contests: its columns, filters and search."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from games.contests.models import Contest, ContestStatus
from games.models import ScoringChoice
from kosynka.panel.deletion import DeletionAdmin
from kosynka.panel.lists import SWITCH, DateRangeFilter, contains, date_lookups
from kosynka.panel.templatetags.panel import link_to, moment
from kosynka.players.admin.players import as_id, matching
from kosynka.players.admin.worlds import WORLD_LOOKUP, WorldFilter, has_applications, world_link
from kosynka.players.models import Player


class StatusFilter(admin.SimpleListFilter):
    title, parameter_name = _("status"), "status"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return ContestStatus.choices

    def queryset(self, request: HttpRequest, queryset: QuerySet[Contest]) -> QuerySet[Contest]:
        now = timezone.now()
        closed, started = Q(is_closed=True) | Q(ends_at__lte=now), Q(starts_at__lte=now)
        by_status: dict[str | None, Q] = {
            None: Q(),
            ContestStatus.UPCOMING: ~closed & ~started,
            ContestStatus.OPEN: ~closed & started,
            ContestStatus.CLOSED: closed,
        }
        return queryset.filter(by_status[self.value()])


class ContestList(DeletionAdmin):
    list_filter = (
        *(WorldFilter, StatusFilter, "is_challenge", "listed", "scoring"),
        ("created_at", DateRangeFilter),
    )
    lookups = {
        **WORLD_LOOKUP,
        "status": forms.ChoiceField(choices=ContestStatus.choices),
        "is_challenge": SWITCH,
        "listed": SWITCH,
        "scoring": forms.ChoiceField(choices=ScoringChoice.choices),
        **date_lookups("created_at"),
    }
    list_select_related = ("organiser", "application")
    ordering = ("-created_at",)
    search_fields = ("name",)
    search_help_text = _("Any part of its name or its organiser's, or an id.")

    def get_list_display(self, request: HttpRequest) -> Any:
        world = ["world"] if has_applications() else []
        return ["title", "state", "made_by", "rounds", "entrant_count", "starts", "ends", *world]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Contest], search_term: str
    ) -> tuple[QuerySet[Contest], bool]:
        if not search_term:
            return queryset, False
        organised = Q(organiser__in=matching(Player.objects.all(), search_term))
        named = Q(id=key) if (key := as_id(search_term)) else contains("name", search_term)
        return queryset.filter(named | organised), False

    @admin.display(description=_("name"))
    def title(self, contest: Contest) -> str:
        return format_html("<bdi>{}</bdi>", contest)

    @admin.display(description=_("status"))
    def state(self, contest: Contest) -> object:
        return contest.status(timezone.now()).label

    @admin.display(description=_("organiser"))
    def made_by(self, contest: Contest) -> object:
        if contest.by_application:
            return _("application")
        if contest.organiser is None or contest.organiser.deleted_at:
            return _("deleted player")
        return link_to(self.request, contest.organiser)

    @admin.display(description=_("starts"), ordering="starts_at")
    def starts(self, contest: Contest) -> str:
        return moment(contest.starts_at)

    @admin.display(description=_("ends"), ordering="ends_at")
    def ends(self, contest: Contest) -> str:
        return moment(contest.ends_at)

    @admin.display(description=_("world"))
    def world(self, contest: Contest) -> str:
        return world_link(self.request, contest.application)
