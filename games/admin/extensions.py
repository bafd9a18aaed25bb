"""Games on other apps' pages."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.models import Game
from kosynka.panel.permissions import may_see
from kosynka.panel.registry import Dependants, Extension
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
