from collections.abc import Iterable
from functools import partial
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from games.admin.exports import games_csv
from games.admin.filters import RANKINGS, ClockFilter, RankingFilter
from games.admin.replay import replay
from games.models import Draw, Game, Kind, Status
from games.rules import format_deck
from games.services.deletion import delete_game
from games.services.ending import set_disqualified
from games.templatetags.games_admin import clock_of, ranking_of
from kosynka.http.requests import MAX_INTEGER
from kosynka.panel.actions import ActionAdmin, AdminAction
from kosynka.panel.lists.filters import DateRangeFilter
from kosynka.panel.lists.queries import SWITCH, date_lookups
from kosynka.panel.templatetags.panel import moment
from kosynka.players.admin.search import as_id, matching
from kosynka.players.models import Player


class GameAdmin(ActionAdmin):
    menu_order = 20
    list_display = ("dealt", "who", "status", "cards", "kind", "moves", "time", "ranking")
    list_filter = (
        *("status", "draw", "kind", RankingFilter, ClockFilter),
        *(("created_at", DateRangeFilter), ("ended_at", DateRangeFilter)),
    )
    lookups = {
        "status": forms.ChoiceField(choices=Status.choices),
        "draw": forms.ChoiceField(choices=Draw.choices),
        "kind": forms.ChoiceField(choices=Kind.choices),
        "ranked": forms.ChoiceField(choices=[(name, name) for name in RANKINGS]),
        **dict.fromkeys(("plausible", "disqualified"), SWITCH),
        **dict.fromkeys(("undos", "hints"), forms.IntegerField(min_value=0, max_value=MAX_INTEGER)),
        **dict.fromkeys(("player", "player__id"), forms.UUIDField()),
        **date_lookups("created_at"),
        **date_lookups("ended_at"),
    }
    list_select_related = ("player",)
    ordering = ("-created_at",)
    sortable_by = ("dealt", "moves", "time")
    search_fields = ("player__username",)
    search_help_text = _("Any part of a player's name, or the id of a game or a player.")
    actions = ("disqualify", "restore", "export_csv")
    unlimited_actions = ("export_csv",)
    row_actions = {
        "disqualify": AdminAction(_("Disqualify"), _("Disqualified")),
        "restore": AdminAction(_("Restore"), _("Restored")),
    }
    change_form_template = "admin/games/game.html"
    change_list_template = "admin/games/games.html"
    fields = readonly_fields = (
        *("who", "status", "ranking", "draw", "deal_kind", "moves", "undos", "hints"),
        *("time", "pace", "pauses", "dealt", "started", "ended", "deck"),
    )

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Game], search_term: str
    ) -> tuple[QuerySet[Game], bool]:
        if key := as_id(search_term):
            return queryset.filter(Q(id=key) | Q(player=key)), False
        players = matching(Player.objects.all(), search_term)
        return queryset.filter(player__in=players) if search_term else queryset, False

    @admin.display(description=_("player"))
    def who(self, game: Game) -> str:
        url = reverse("admin:players_player_change", args=[game.player_id])
        return format_html('<a href="{}">{}</a>', url, game.player.username)

    @admin.display(description=_("draw"))
    def cards(self, game: Game) -> int:
        return game.draw

    @admin.display(description=_("time"), ordering="elapsed_ms")
    def time(self, game: Game) -> str:
        return clock_of(game)

    @admin.display(description=_("ranking"))
    def ranking(self, game: Game) -> str:
        return ranking_of(game)

    @admin.display(description=_("dealt"), ordering="created_at")
    def dealt(self, game: Game) -> str:
        return moment(game.created_at)

    @admin.display(description=_("started"))
    def started(self, game: Game) -> str:
        return moment(game.started_at)

    @admin.display(description=_("ended"))
    def ended(self, game: Game) -> str:
        return moment(game.ended_at)

    @admin.display(description=_("kind"))
    def deal_kind(self, game: Game) -> str:
        parts = game.get_kind_display(), game.deal.get_difficulty_display(), game.deal.date
        return ", ".join(str(part) for part in parts if part)

    @admin.display(description=_("pace"))
    def pace(self, game: Game) -> str:
        if game.sent_moves < 2:
            return self.get_empty_value_display()
        return _("%d ms a move") % (game.elapsed_ms // (game.sent_moves - 1))

    @admin.display(description=_("deck"))
    def deck(self, game: Game) -> object:
        if game.shows_deck(timezone.now()):
            return format_html("<code>{}</code>", format_deck(game.deal.cards))
        return _("Hidden until the player may see it.")

    def render_change_form(self, request: HttpRequest, context: Any, **options: Any) -> Any:  # type: ignore[override]
        context["replay"] = replay(request, options["obj"])
        return super().render_change_form(request, context, **options)

    def get_urls(self) -> list[URLPattern]:
        guarded = self.admin_site.admin_view
        return [
            path("export/", guarded(self.checked(self.export_view)), name="games_game_export"),
            path("<object_id>/table/", guarded(self.table_view), name="games_game_table"),
            *super().get_urls(),
        ]

    def table_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        """The part of a game's page that changes with each step."""
        context = {"replay": replay(request, self.find(request, object_id))}
        return TemplateResponse(request, "admin/games/table.html", context)

    def export_view(self, request: HttpRequest) -> StreamingHttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        return games_csv(self.get_changelist_instance(request).queryset)

    @admin.action(description=_("Export selected games to CSV"), permissions=["view"])
    def export_csv(self, request: HttpRequest, games: QuerySet[Game]) -> StreamingHttpResponse:
        return games_csv(games)

    @admin.action(description=_("Disqualify selected games"), permissions=["change"])
    def disqualify(self, request: HttpRequest, games: Iterable[Game]) -> None:
        self.apply(request, "disqualify", games, partial(set_disqualified, disqualified=True))

    @admin.action(description=_("Restore selected games"), permissions=["change"])
    def restore(self, request: HttpRequest, games: Iterable[Game]) -> None:
        self.apply(request, "restore", games, partial(set_disqualified, disqualified=False))

    def get_buttons(self, row: Game) -> list[str]:
        return ["restore" if row.disqualified else "disqualify"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Game | None = None) -> bool:
        """For the actions alone. Saving a game's form would write over moves made since."""
        return obj is None and super().has_change_permission(request)

    def has_delete_permission(self, request: HttpRequest, obj: Game | None = None) -> bool:
        # A game on today's daily deal is what unranks its player's second try.
        stays = obj and obj.kind == Kind.DAILY and obj.deal.is_in_progress(timezone.now())
        return not stays and super().has_delete_permission(request)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Counts, where Django would load and show every move."""
        games = list(objs)
        counts = {_("games"): len(games), _("steps"): sum(game.log_length for game in games)}
        allowed = all(self.has_delete_permission(request, game) for game in games)
        lacking = set() if allowed else {_("games on today's daily deal")}
        return [f"{game.player}: {game}" for game in games], counts, lacking, []

    def remove(self, row: Game) -> None:
        delete_game(row)
