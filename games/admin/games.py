"""The list of games, a game's page, and what an operator does to games."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.template.defaultfilters import floatformat
from django.template.response import TemplateResponse
from django.urls import URLPattern
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from games.admin import filters
from games.admin.exports import games_csv
from games.admin.replay import replay
from games.admin.secrecy import shows_deck
from games.models import Draw, Game, Kind, ScoringChoice, Status
from games.rules import format_deck
from games.services.deletion import delete_game, why_kept
from games.services.ending import overdue_games, set_disqualified, settle
from games.templatetags.games_admin import clock_of, ranking_of
from kosynka.http.requests import MAX_INTEGER
from kosynka.panel.actions import AdminAction
from kosynka.panel.deletion import DeletionAdmin
from kosynka.panel.lists import SWITCH, DateRangeFilter, date_lookups
from kosynka.panel.registry import Dependants
from kosynka.panel.templatetags.panel import link_to, moment
from kosynka.players.admin.players import as_id, matching
from kosynka.players.admin.worlds import WORLD_LOOKUP, has_applications, world_link
from kosynka.players.models import Player

_MAX_SETTLED_PER_PAGE = 100  # later requests and `kosynka cleanup` do the rest


def settle_overdue() -> None:
    """Abandon games left in closed contests. No background job does it, so pages call this."""
    overdue = overdue_games(timezone.now())
    if ids := list(overdue.values_list("id", flat=True)[:_MAX_SETTLED_PER_PAGE]):
        settle(overdue.filter(id__in=ids))


class GameAdmin(DeletionAdmin):
    list_filter = (
        *(filters.PlayersWorldFilter, "status", "draw", filters.PassesFilter, "scoring", "kind"),
        *("rated", filters.RankingFilter, filters.ClockFilter),
        *(("created_at", DateRangeFilter), ("ended_at", DateRangeFilter)),
    )
    lookups = {
        **WORLD_LOOKUP,
        "status": forms.ChoiceField(choices=Status.choices),
        "draw": forms.ChoiceField(choices=Draw.choices),
        "passes": forms.ChoiceField(choices=filters.PASS_LIMITS),
        "scoring": forms.ChoiceField(choices=ScoringChoice.choices),
        "kind": forms.ChoiceField(choices=Kind.choices),
        "ranked": forms.ChoiceField(choices=[(name, name) for name in filters.RANKINGS]),
        **dict.fromkeys(
            ("plausible", "disqualified", "is_contest", "is_practice", "rated"), SWITCH
        ),
        **dict.fromkeys(("undos", "hints"), forms.IntegerField(min_value=0, max_value=MAX_INTEGER)),
        **dict.fromkeys(("player", "player__id", "deal__contest_id"), forms.UUIDField()),
        **date_lookups("created_at"),
        **date_lookups("ended_at"),
    }
    list_select_related = ("player__application",)
    ordering = ("-created_at",)
    sortable_by = ("dealt", "moves", "undos", "hints", "time", "points")
    search_fields = ("player__username",)
    search_help_text = _("Any part of a player's name, or the id of a game or a player.")
    unlimited_actions = ("export_csv",)
    change_list_template = "admin/games/games.html"

    menu_order = 20
    actions = ("disqualify", "restore", "export_csv", "delete_selected")
    row_actions = {
        "disqualify": AdminAction(_("Disqualify"), _("Disqualified")),
        "restore": AdminAction(_("Restore"), _("Restored")),
    }
    change_form_template = "admin/games/game.html"
    fields = readonly_fields = (
        *("who", "world", "status", "ranking", "draw", "pass_limit", "scoring", "score"),
        *("deal_kind", "moves", "undos", "hints", "time", "pace", "pauses", "card_luck"),
        *("dealt", "started", "ended", "deck"),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        if self.has_view_permission(request) and request.method == "GET":
            settle_overdue()
        # Hide the games of deleted players until they are erased. Usually there are none.
        games, deleted = super().get_queryset(request), Player.everyone.exclude(deleted_at=None)
        return games.exclude(player__in=deleted) if deleted.exists() else games

    def get_list_display(self, request: HttpRequest) -> Any:
        # A sorted list's address names columns by number, so new ones go at the end.
        return [
            *("dealt", "who", "status", "cards", "kind_or_rated", "moves", "time", "points"),
            *("pass_limit", "ranking", "undos", "hints", "pace", "card_luck"),
            *(["world"] if has_applications() else []),
        ]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Game], search_term: str
    ) -> tuple[QuerySet[Game], bool]:
        if not search_term:
            return queryset, False
        players = matching(Player.objects.all(), search_term)
        if key := as_id(search_term):
            found = list(players.values_list("id", flat=True))  # so that both indexes are used
            return queryset.filter(Q(id=key) | Q(player__in=found)), False
        return queryset.filter(player__in=players), False

    @admin.display(description=_("dealt"), ordering="created_at")
    def dealt(self, game: Game) -> str:
        return moment(game.created_at)

    @admin.display(description=_("player"))
    def who(self, game: Game) -> str:
        return link_to(self.request, game.player)

    @admin.display(description=_("draw"))
    def cards(self, game: Game) -> int:
        return game.draw

    @admin.display(description=_("time"), ordering="elapsed_ms")
    def time(self, game: Game) -> str:
        return clock_of(game)

    @admin.display(description=_("kind"))
    def kind_or_rated(self, game: Game) -> object:
        return _("rated") if game.rated else game.get_kind_display()

    @admin.display(description=_("pace, ms"))
    def pace(self, game: Game) -> object:
        """The mean time between the player's moves."""
        if game.sent_moves < 2:
            return self.get_empty_value_display()
        return game.elapsed_ms // (game.sent_moves - 1)

    @admin.display(description=_("luck"))
    def card_luck(self, game: Game) -> str:
        if game.luck is None:
            return self.get_empty_value_display()
        return floatformat(game.luck, 2)

    # The databases disagree on where nulls go.
    @admin.display(description=_("score"), ordering=Coalesce("score", -MAX_INTEGER))
    def points(self, game: Game) -> object:
        if game.scoring == ScoringChoice.VEGAS:
            return format_html('{} <span class="quiet">{}</span>', game.score, _("Vegas"))
        return self.get_empty_value_display() if game.score is None else game.score

    @admin.display(description=_("passes"))
    def pass_limit(self, game: Game) -> object:
        return game.passes or "∞"

    @admin.display(description=_("ranking"))
    def ranking(self, game: Game) -> str:
        return ranking_of(game)

    @admin.display(description=_("world"))
    def world(self, game: Game) -> str:
        return world_link(self.request, game.player.application)

    @admin.display(description=_("started"))
    def started(self, game: Game) -> str:
        return moment(game.started_at)

    @admin.display(description=_("ended"))
    def ended(self, game: Game) -> str:
        return moment(game.ended_at)

    @admin.display(description=_("kind"))
    def deal_kind(self, game: Game) -> str:
        parts = self.kind_or_rated(game), game.deal.get_difficulty_display(), game.deal.date
        return ", ".join(str(part) for part in parts if part)

    @admin.display(description=_("deck"))
    def deck(self, game: Game) -> object:
        if shows_deck(game):
            return format_html("<code>{}</code>", format_deck(game.deal.cards))
        return _("Hidden until the game has ended and its deal is no secret.")

    def render_change_form(self, request: HttpRequest, context: Any, **options: Any) -> Any:  # type: ignore[override]
        context["replay"] = replay(request, options["obj"])
        return super().render_change_form(request, context, **options)

    def get_urls(self) -> list[URLPattern]:
        export = self.admin_path("export/", self.checked(self.export_view), "export")
        table = self.admin_path("<object_id>/table/", self.table_view, "table")
        return [export, table, *super().get_urls()]

    def export_view(self, request: HttpRequest) -> StreamingHttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        return games_csv(self.get_changelist_instance(request).queryset)

    @admin.action(description=_("Export selected games to CSV"), permissions=["view"])
    def export_csv(self, request: HttpRequest, games: QuerySet[Game]) -> StreamingHttpResponse:
        return games_csv(games)

    def table_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        """The part of a game's page that changes with each step."""
        context = {"replay": replay(request, self.find(request, object_id))}
        return TemplateResponse(request, "admin/games/table.html", context)

    @admin.action(description=_("Disqualify selected games"), permissions=["change"])
    def disqualify(self, request: HttpRequest, games: Iterable[Game]) -> Any:
        change = partial(set_disqualified, disqualified=True)
        return self.apply(request, "disqualify", games, change)

    @admin.action(description=_("Restore selected games"), permissions=["change"])
    def restore(self, request: HttpRequest, games: Iterable[Game]) -> Any:
        return self.apply(request, "restore", games, partial(set_disqualified, disqualified=False))

    def get_buttons(self, row: Game) -> list[str]:
        return ["restore" if row.disqualified else "disqualify"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Game | None = None) -> bool:
        """Allow the actions, but no form: saving one would overwrite moves made meanwhile."""
        return obj is None and super().has_change_permission(request)

    def why_kept(self, row: Game) -> object:
        return why_kept(row, timezone.now())

    def dependants(self, rows: Sequence[Game]) -> list[Dependants]:
        steps = Dependants(_("steps"), sum(game.log_length for game in rows))
        return [steps, *super().dependants(rows)]

    def remove(self, request: HttpRequest, row: Game) -> None:
        delete_game(row)
