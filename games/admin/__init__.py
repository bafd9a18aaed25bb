from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from games.admin.extensions import GamesOfApplication, GamesOfPlayer
from games.admin.games import GameAdmin
from games.models import Game
from kosynka.panel.registry import PanelParts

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
