from collections.abc import Sequence
from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.admin.games import GameAdmin
from games.models import Game
from kosynka.panel.permissions import may_see
from kosynka.panel.registry import Dependants, Extension, PanelParts
from kosynka.players.models import Application, Player

_LATEST_GAMES = 10


class GamesOfPlayer(Extension):
    model = Player
    template = "admin/games/latest_games.html"

    def block(self, request: HttpRequest, row: Player) -> dict[str, Any] | None:
        games = row.games.order_by("-created_at")[:_LATEST_GAMES]
        return {"player": row, "games": games} if may_see(request, Game) else None

    def dependants(self, rows: Sequence[Player]) -> list[Dependants]:
        games = Game.objects.filter(player__in=rows)
        return [Dependants(_("games"), games.count(), "games.delete_game")]


class GamesOfApplication(Extension):
    model = Application

    def dependants(self, rows: Sequence[Application]) -> list[Dependants]:
        games = Game.objects.filter(player__application__in=rows)
        return [Dependants(_("games"), games.count(), "games.delete_game")]


PANEL = PanelParts(
    extensions=[GamesOfPlayer(), GamesOfApplication()],
    permissions={
        "games.view_game": _("Games: see and export"),
        "games.watch_daily": _("Games: see the cards of today's daily deal and of open contests"),
        "games.change_game": _("Games: disqualify and restore"),
        "games.delete_game": _("Games: delete"),
    },
)

admin.site.register(Game, GameAdmin)
