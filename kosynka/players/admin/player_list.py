"""The list of players: its columns, filters and search."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from kosynka.panel.actions import ActionAdmin
from kosynka.panel.lists import SWITCH, DateRangeFilter, date_lookups
from kosynka.panel.templatetags.panel import flag, moment
from kosynka.players import usernames
from kosynka.players.admin.worlds import WORLD_LOOKUP, WorldFilter, has_applications, world_link
from kosynka.players.models import FormerName, Player


def as_id(term: str) -> UUID | None:
    try:
        return UUID(term.strip())
    except ValueError:
        return None


def matching(players: QuerySet[Player], term: str) -> QuerySet[Player]:
    """Search by id, external id or username, or by part of a present or former name."""
    term, key = term.strip(), usernames.search_key_of(term)
    if "\0" in term:
        return players.none()
    # Not `icontains`, which folds only ASCII on SQLite, and on PostgreSQL under the C locale.
    renamed = FormerName.objects.filter(search_key__contains=key).values("player")
    named = Q(search_key__contains=key) | Q(id__in=renamed) | Q(username_key=usernames.key_of(term))
    return players.filter(Q(external_id=term) | (Q(id=as_id(term)) if as_id(term) else named))


_SWITCHES = ("is_guest", "is_banned", "is_staff", "is_name_locked")


class GroupFilter(admin.SimpleListFilter):
    """An application's page links here. Only the chosen group is listed, as there are many."""

    title, parameter_name = _("group"), "group"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(name, name)] if (name := self.value()) else []

    def queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> QuerySet[Player]:
        return queryset.filter(memberships__group=self.value())


class PlayerList(ActionAdmin):
    list_filter = (WorldFilter, GroupFilter, *_SWITCHES, ("joined_at", DateRangeFilter))
    lookups = {
        **WORLD_LOOKUP,
        "group": forms.CharField(max_length=128),
        **dict.fromkeys(_SWITCHES, SWITCH),
        **date_lookups("joined_at"),
    }
    list_select_related = ("application",)
    ordering = ("-joined_at",)
    search_fields = ("username",)
    search_help_text = _("Any part of a name, present or former, an id, or an external id.")

    def get_list_display(self, request: HttpRequest) -> Any:
        world = ["world"] if has_applications() else []
        return ["name", "account", "banned", *self.added_columns(), "joined", *world]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Player], search_term: str
    ) -> tuple[QuerySet[Player], bool]:
        return matching(queryset, search_term) if search_term else queryset, False

    @admin.display(description=_("player"), ordering="search_key")
    def name(self, player: Player) -> str:
        return format_html("<bdi>{}</bdi>", player)

    @admin.display(description=_("type"))
    def account(self, player: Player) -> object:
        if player.application_id:
            return _("external")
        return _("operator") if player.is_staff else _("guest") if player.is_guest else _("account")

    @admin.display(description=_("banned"), ordering="is_banned")
    def banned(self, player: Player) -> str:
        if player.banned_by_application and not player.banned_by_operator:
            return flag(_("banned by the application"))
        return flag(_("banned")) if player.is_banned else self.get_empty_value_display()

    @admin.display(description=_("joined"), ordering="joined_at")
    def joined(self, player: Player) -> str:
        return moment(player.joined_at)

    @admin.display(description=_("world"))
    def world(self, player: Player) -> object:
        return world_link(self.request, player.application)
