from collections.abc import Iterable
from functools import partial
from typing import Any

from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.auth.forms import BaseUserCreationForm
from django.db import IntegrityError
from django.db.models import FilteredRelation, Prefetch, Q, QuerySet
from django.db.models.functions import Coalesce
from django.http import HttpRequest
from django.urls import URLPattern, path
from django.utils.translation import gettext_lazy as _

from games.models import Game
from kosynka.http.problems import Code, Problem
from kosynka.players import services
from kosynka.players.locking import lock_player
from kosynka.players.models import Player
from stats.api.figures import statistics_json
from stats.models import ALL_DRAWS, Totals
from stats.panel.lists.filters import DateRangeFilter
from stats.panel.lists.queries import SWITCH, date_lookups
from stats.panel.lists.searching import matching
from stats.panel.passwords import password_view
from stats.panel.permissions import PermissionsField, RowsField, may_manage, may_see_games, operator
from stats.panel.rulings import Ruling, RulingAdmin
from stats.panel.templatetags.panel import flag, moment

_LATEST_GAMES = 10
_ROLES = ("is_staff", "is_superuser")


class PlayerAdmin(RulingAdmin):
    list_display = ("name", "account", "banned", "played", "won", "joined")
    list_filter = ("is_guest", "is_banned", "is_staff", ("joined_at", DateRangeFilter))
    lookups = {
        **dict.fromkeys(("is_guest", "is_banned", "is_staff"), SWITCH),
        **date_lookups("joined_at"),
    }
    ordering = ("-joined_at",)
    search_fields = ("username",)
    search_help_text = _("Any part of a name, in any letter case, or an id.")
    actions = ("ban", "unban", "revoke_tokens")
    rulings = {
        "ban": Ruling(_("Ban"), _("Banned")),
        "unban": Ruling(_("Unban"), _("Unbanned")),
        "revoke_tokens": Ruling(_("Revoke tokens"), _("Tokens revoked")),
    }
    change_form_template = "panel/player.html"
    filter_horizontal = ("groups",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        # The relation is joined only when the list is sorted by it.
        overall = FilteredRelation("totals", condition=Q(totals__draw=ALL_DRAWS))
        shown = Prefetch("totals", Totals.objects.filter(draw=ALL_DRAWS))
        return Player.objects.annotate(overall=overall).prefetch_related(shown)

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

    @admin.display(description=_("played"), ordering=Coalesce("overall__played", 0))
    def played(self, player: Player) -> int:
        return sum(row.played for row in player.totals.all())

    @admin.display(description=_("wins"), ordering=Coalesce("overall__won", 0))
    def won(self, player: Player) -> int:
        return sum(row.won for row in player.totals.all())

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
        if not operator(request).is_superuser:
            return [(None, {"fields": account})]
        return [(None, {"fields": account}), (_("Access to this panel"), access)]

    def get_readonly_fields(self, request: HttpRequest, obj: Player | None = None) -> list[str]:
        # Nobody takes their own role away, so a superuser is always left.
        fixed = _ROLES if obj == request.user or not operator(request).is_superuser else ()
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

    def render_change_form(self, request: HttpRequest, context: Any, **options: Any) -> Any:  # type: ignore[override]
        if player := options["obj"]:
            figures = statistics_json(player)
            context["blocks"] = [figures[name] for name in ("total", "draw1", "draw3")]
            if may_see_games(request):
                context["games"] = player.games.order_by("-created_at")[:_LATEST_GAMES]
        return super().render_change_form(request, context, **options)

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
        self.rule(request, "ban", players, partial(services.set_banned, banned=True))

    @admin.action(description=_("Unban selected players"), permissions=["change"])
    def unban(self, request: HttpRequest, players: Iterable[Player]) -> None:
        self.rule(request, "unban", players, partial(services.set_banned, banned=False))

    @admin.action(description=_("Revoke tokens of selected players"), permissions=["change"])
    def revoke_tokens(self, request: HttpRequest, players: Iterable[Player]) -> None:
        self.rule(request, "revoke_tokens", players, services.revoke_tokens)

    def get_buttons(self, row: Player) -> list[str]:
        return ["unban" if row.is_banned else "ban", "revoke_tokens"]

    def may_rule_on(self, request: HttpRequest, row: Player, name: str) -> bool:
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
        counts = {
            _("players"): len(players),
            _("games"): Game.objects.filter(player__in=players).count(),
            _("their own entries in the history"): entries.count(),
        }
        lacking = {str(each) for each in players if not self.has_delete_permission(request, each)}
        if counts[_("games")] and not operator(request).has_perm("games.delete_game"):
            lacking.add(str(_("games")))
        return list(map(str, players)), {name: n for name, n in counts.items() if n}, lacking, []

    def remove(self, row: Player) -> None:
        services.delete_player(row)
