"""The list of players, a player's page, and what an operator does to players."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.auth.forms import BaseUserCreationForm
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import URLPattern, path
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from kosynka.panel.actions import AdminAction
from kosynka.panel.deletion import DeletionAdmin
from kosynka.panel.lists import SWITCH, DateRangeFilter, date_lookups
from kosynka.panel.permissions import PermissionsField, RowsField
from kosynka.panel.registry import Dependants
from kosynka.panel.templatetags.panel import flag, moment
from kosynka.players import bans, names, passwords, recovery, services, usernames
from kosynka.players.admin.passwords import password_view
from kosynka.players.admin.worlds import WORLD_LOOKUP, WorldFilter, has_applications, world_link
from kosynka.players.deletion import delete_player
from kosynka.players.models import FormerName, Player

_SWITCHES = ("is_guest", "is_banned", "is_staff", "is_name_locked")
_ROLES = ("is_staff", "is_superuser")
_READ_ONLY = ("id", "joined", "account", "banned", "token_count")
_EXTERNAL_FIELDS = ("name", "world", "external_id", "username")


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


class UsernameField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return usernames.normalise(super().to_python(value) or "")


class GroupFilter(admin.SimpleListFilter):
    """An application's page links here. Only the chosen group is listed, as there are many."""

    title, parameter_name = _("group"), "group"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(name, name)] if (name := self.value()) else []

    def queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> QuerySet[Player]:
        return queryset.filter(memberships__group=self.value())


def _guest_warning(players: Sequence[Player]) -> str | None:
    guests = ", ".join(str(player) for player in players if player.is_guest)
    warning = _("A guest has no password, and can never get back in unless you set one: %s.")
    return warning % guests if guests else None


def _email_warning(players: Sequence[Player]) -> object:
    return _("Only the player can add the address again. Until then they cannot reset a password.")


class PlayerAdmin(DeletionAdmin):
    menu_order = 10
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
    actions = ("ban", "unban", "revoke_tokens", "remove_email", "delete_selected")
    row_actions = {
        "ban": AdminAction(_("Ban"), _("Banned")),
        "unban": AdminAction(_("Unban"), _("Unbanned")),
        "revoke_tokens": AdminAction(_("Revoke tokens"), _("Tokens revoked"), _guest_warning),
        "remove_email": AdminAction(
            _("Remove the email address"), _("Email address removed"), _email_warning
        ),
    }
    change_form_template = "admin/players/player.html"
    filter_horizontal = ("groups",)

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

    @admin.display(description=_("tokens"))
    def token_count(self, player: Player) -> int:
        return player.tokens.count()

    @admin.display(description=_("email address"))
    def has_email(self, player: Player) -> object:
        """The address itself is shown to nobody but the player."""
        return _("confirmed") if player.email else self.get_empty_value_display()

    def get_fieldsets(self, request: HttpRequest, obj: Player | None = None) -> Any:
        if obj is None:
            return [(None, {"fields": ("username", "password1", "password2")})]
        if obj.application_id:  # the application names them, and they cannot log in
            return [(None, {"fields": (*_EXTERNAL_FIELDS, *_READ_ONLY)})]
        account = None, {"fields": ("username", "is_name_locked", *_READ_ONLY, "has_email")}
        access = {"fields": (*_ROLES, "groups", "user_permissions"), "classes": ["collapse"]}
        if not request.user.is_superuser:
            return [account]
        return [account, (_("Access to this panel"), access)]

    def get_readonly_fields(self, request: HttpRequest, obj: Player | None = None) -> list[str]:
        # Operators cannot remove their own roles, so at least one superuser always remains.
        fixed = _ROLES if obj == request.user or not request.user.is_superuser else ()
        return [
            *_READ_ONLY,
            "has_email",
            *fixed,
            *(_EXTERNAL_FIELDS if obj and obj.application_id else ()),
        ]

    def get_form(
        self, request: HttpRequest, obj: Player | None = None, change: bool = False, **options: Any
    ) -> Any:
        options["form"] = self.form if obj else BaseUserCreationForm
        options["field_classes"] = {"username": UsernameField}
        options["help_texts"] = {"is_name_locked": _("The player cannot change a locked name.")}
        return super().get_form(request, obj, change, **options)

    def formfield_for_manytomany(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        if db_field.name == "user_permissions":
            return PermissionsField()
        return super().formfield_for_manytomany(db_field, request, form_class=RowsField)

    def render_change_form(self, request: HttpRequest, context: Any, **options: Any) -> Any:  # type: ignore[override]
        if not context["adminform"].form.fields:
            buttons = "show_save", "show_save_and_continue", "show_save_and_add_another"
            context |= dict.fromkeys(buttons, False)
        return super().render_change_form(request, context, **options)

    def changeform_view(self, request: HttpRequest, *arguments: Any, **named: Any) -> Any:
        # Hash a new player's password before Django's transaction takes SQLite's write lock.
        if "password1" in request.POST and self.has_add_permission(request):
            vars(request)["password_hash"] = passwords.hash_password(request.POST["password1"])
        return super().changeform_view(request, *arguments, **named)

    def save_form(self, request: HttpRequest, form: Any, change: bool) -> Any:
        return forms.ModelForm.save(form, commit=False)  # the add form's own would hash again

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        if not change:
            obj.password = vars(request)["password_hash"]
            with names.claiming_a_name():
                return obj.save()
        if "username" in form.changed_data:
            names.rename(obj, obj.username, by_operator=True)
            self.record(request, obj, _("Renamed"), f"{form.initial['username']} → {obj.username}")
        # Only what the form changed: the player may be changing their password at this moment.
        changed = {*_ROLES, "is_name_locked"} & set(form.changed_data)
        Player.objects.filter(pk=obj.pk).update(**{name: getattr(obj, name) for name in changed})
        return None

    def construct_change_message(
        self, request: HttpRequest, form: Any, formsets: Any, add: bool = False
    ) -> Any:
        form.changed_data = [name for name in form.changed_data if name != "username"]
        return super().construct_change_message(request, form, formsets, add)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(password_view)
        own = path("<object_id>/password/", view, {"players": self}, "auth_user_password_change")
        return [own, *super().get_urls()]

    @admin.action(description=_("Ban selected players"), permissions=["change"])
    def ban(self, request: HttpRequest, players: Iterable[Player]) -> Any:
        return self.apply(request, "ban", players, partial(bans.set_banned, banned=True))

    @admin.action(description=_("Unban selected players"), permissions=["change"])
    def unban(self, request: HttpRequest, players: Iterable[Player]) -> Any:
        return self.apply(request, "unban", players, partial(bans.set_banned, banned=False))

    @admin.action(description=_("Revoke tokens of selected players"), permissions=["change"])
    def revoke_tokens(self, request: HttpRequest, players: Iterable[Player]) -> Any:
        return self.apply(request, "revoke_tokens", players, services.revoke_tokens)

    @admin.action(
        description=_("Remove email addresses of selected players"), permissions=["change"]
    )
    def remove_email(self, request: HttpRequest, players: Iterable[Player]) -> Any:
        return self.apply(request, "remove_email", players, recovery.remove_email)

    def get_buttons(self, row: Player) -> list[str]:
        ban = "unban" if row.banned_by_operator else "ban"
        return [ban, "revoke_tokens", *(["remove_email"] if row.email else [])]

    def may_act_on(self, request: HttpRequest, row: Player, name: str) -> bool:
        return _may_manage(request, row) and not (row == request.user and name == "ban")

    def has_change_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        return super().has_change_permission(request) and (not obj or _may_manage(request, obj))

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        others = not obj or (_may_manage(request, obj) and obj != request.user)
        return super().has_delete_permission(request) and others

    def dependants(self, rows: Sequence[Player]) -> list[Dependants]:
        entries = LogEntry.objects.filter(user__in=rows, user__application=None).count()
        own = Dependants(_("their own entries in the history"), entries)
        return [*super().dependants(rows), own]

    def remove(self, request: HttpRequest, row: Player) -> None:
        delete_player(row)


def _may_manage(request: HttpRequest, player: Player) -> bool:
    """Only a superuser may change an operator: setting their password gives their permissions."""
    return request.user.is_superuser or not (player.is_staff or player.is_superuser)
