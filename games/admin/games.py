"""A game's page, and what an operator does to games."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from games.admin.game_list import GameList
from games.admin.replay import replay
from games.admin.secrecy import shows_deck
from games.models import Game
from games.rules import format_deck
from games.services.deletion import delete_game, why_kept
from games.services.ending import set_disqualified
from kosynka.panel.actions import AdminAction
from kosynka.panel.deletion import DeletionAdmin
from kosynka.panel.registry import Dependants
from kosynka.panel.templatetags.panel import moment


class GameAdmin(GameList, DeletionAdmin):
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
        return [
            self.admin_path("<object_id>/table/", self.table_view, "table"),
            *super().get_urls(),
        ]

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
