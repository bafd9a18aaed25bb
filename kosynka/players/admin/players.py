from collections.abc import Iterable
from functools import partial
from typing import Any

from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.auth.forms import BaseUserCreationForm
from django.db import IntegrityError
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import URLPattern, path
from django.utils.translation import gettext_lazy as _

from kosynka.http.problems import Code, Problem
from kosynka.panel.actions import ActionAdmin, AdminAction
from kosynka.panel.extensions import Dependants, extensions_of
from kosynka.panel.lists.filters import DateRangeFilter
from kosynka.panel.lists.queries import SWITCH, date_lookups
from kosynka.panel.permissions import PermissionsField, RowsField
from kosynka.panel.templatetags.panel import flag, moment
from kosynka.players import services
from kosynka.players.admin.passwords import password_view
from kosynka.players.admin.search import matching
from kosynka.players.locking import lock_player
from kosynka.players.models import Player

_ROLES = ("is_staff", "is_superuser")


class PlayerAdmin(ActionAdmin):
    menu_order = 10
    list_filter = ("is_guest", "is_banned", "is_staff", ("joined_at", DateRangeFilter))
    lookups = {
        **dict.fromkeys(("is_guest", "is_banned", "is_staff"), SWITCH),
        **date_lookups("joined_at"),
    }
    ordering = ("-joined_at",)
    search_fields = ("username",)
    search_help_text = _("Any part of a name, in any letter case, or an id.")
    actions = ("ban", "unban", "revoke_tokens")
    row_actions = {
        "ban": AdminAction(_("Ban"), _("Banned")),
        "unban": AdminAction(_("Unban"), _("Unbanned")),
        "revoke_tokens": AdminAction(_("Revoke tokens"), _("Tokens revoked")),
    }
    change_form_template = "admin/players/player.html"
    filter_horizontal = ("groups",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        players = Player.objects.all()
        for each in extensions_of(Player):
            players = each.annotate(players)
        return players

    def get_list_display(self, request: HttpRequest) -> Any:
        added = [column for each in extensions_of(Player) for column in each.columns]
        return ["name", "account", "banned", *added, "joined"]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Player], search_term: str
    ) -> tuple[QuerySet[Player], bool]:
        return matching(queryset, search_term) if search_term else queryset, False

    @admin.display(description=_("username"), ordering="username_key")
    def name(self, player: Player) -> str:
        return player.username

    @admin.display(description=_("type"))
    def account(self, player: Player) -> object:
        return _("operator") if player.is_staff else _("guest") if player.is_guest else _("account")

    @admin.display(description=_("banned"), ordering="is_banned")
    def banned(self, player: Player) -> str:
        return flag(_("banned")) if player.is_banned else self.get_empty_value_display()

    @admin.display(description=_("joined"), ordering="joined_at")
    def joined(self, player: Player) -> str:
        return moment(player.joined_at)

    @admin.display(description=_("tokens"))
    def token_count(self, player: Player) -> int:
        return player.tokens.count()

    def get_fieldsets(self, request: HttpRequest, obj: Player | None = None) -> Any:
        if obj is None:
            return [(None, {"fields": ("username", "password1", "password2")})]
        account = ("username", "id", "joined", "account", "banned", "token_count")
        access = {"fields": (*_ROLES, "groups", "user_permissions"), "classes": ["collapse"]}
        if not request.user.is_superuser:
            return [(None, {"fields": account})]
        return [(None, {"fields": account}), (_("Access to this panel"), access)]

    def get_readonly_fields(self, request: HttpRequest, obj: Player | None = None) -> list[str]:
        # Nobody takes their own role away, so a superuser is always left.
        fixed = _ROLES if obj == request.user or not request.user.is_superuser else ()
        return ["id", "joined", "account", "banned", "token_count", *fixed]

    def get_form(
        self, request: HttpRequest, obj: Player | None = None, change: bool = False, **options: Any
    ) -> Any:
        options["form"] = self.form if obj else BaseUserCreationForm
        return super().get_form(request, obj, change, **options)

    def formfield_for_manytomany(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        if db_field.name == "user_permissions":
            return PermissionsField()
        return super().formfield_for_manytomany(db_field, request, form_class=RowsField)

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        # Only what the form changed: the player may be changing their password at this moment.
        changed = [name for name in form.changed_data if name in ("username", *_ROLES)]
        try:
            if change:
                lock_player(obj)
            obj.save(update_fields=changed if change else None)
        except IntegrityError:
            raise Problem(Code.USERNAME_TAKEN, _("Another player has that name.")) from None

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(password_view)
        own = path("<object_id>/password/", view, {"players": self}, "auth_user_password_change")
        return [own, *super().get_urls()]

    @admin.action(description=_("Ban selected players"), permissions=["change"])
    def ban(self, request: HttpRequest, players: Iterable[Player]) -> None:
        self.apply(request, "ban", players, partial(services.set_banned, banned=True))

    @admin.action(description=_("Unban selected players"), permissions=["change"])
    def unban(self, request: HttpRequest, players: Iterable[Player]) -> None:
        self.apply(request, "unban", players, partial(services.set_banned, banned=False))

    @admin.action(description=_("Revoke tokens of selected players"), permissions=["change"])
    def revoke_tokens(self, request: HttpRequest, players: Iterable[Player]) -> None:
        self.apply(request, "revoke_tokens", players, services.revoke_tokens)

    def get_buttons(self, row: Player) -> list[str]:
        return ["unban" if row.is_banned else "ban", "revoke_tokens"]

    def may_act_on(self, request: HttpRequest, row: Player, name: str) -> bool:
        return may_manage(request, row) and not (row == request.user and name == "ban")

    def has_change_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        return super().has_change_permission(request) and (not obj or may_manage(request, obj))

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        others = not obj or (may_manage(request, obj) and obj != request.user)
        return super().has_delete_permission(request) and others

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Counts, where Django would load and show every move."""
        players = list(objs)
        entries = LogEntry.objects.filter(user__in=players)
        going = [
            Dependants(_("players"), len(players)),
            *(kind for each in extensions_of(Player) for kind in each.dependants(players)),
            Dependants(_("their own entries in the history"), entries.count()),
        ]
        lacking = {str(each) for each in players if not self.has_delete_permission(request, each)}
        for name, number, permission in going:
            if number and permission and not request.user.has_perm(permission):
                lacking.add(str(name))
        return list(map(str, players)), {name: n for name, n, _needs in going if n}, lacking, []

    def remove(self, row: Player) -> None:
        services.delete_player(row)


def may_manage(request: HttpRequest, player: Player) -> bool:
    """Whoever could set another operator's password would have that operator's permissions."""
    return request.user.is_superuser or not (player.is_staff or player.is_superuser)
