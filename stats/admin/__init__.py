from functools import partial

from django.utils.translation import gettext_lazy as _

from kosynka.panel.registry import Page, PanelParts
from stats.admin import foresight
from stats.admin.dashboard import dashboard_view
from stats.admin.extensions import StatisticsOfPlayer, UseOfApplication
from stats.admin.foresight import SEE_FORESIGHT
from stats.admin.leaderboards import SEE_LEADERBOARDS, leaderboard_view

PANEL = PanelParts(
    extensions=[StatisticsOfPlayer(), UseOfApplication()],
    pages=[
        Page("", "index", dashboard_view, title=_("Dashboard"), menu_order=0),
        Page(
            "leaderboards/",
            "leaderboards",
            leaderboard_view,
            SEE_LEADERBOARDS,
            _("Leaderboards"),
            30,
        ),
        Page(
            "leaderboards/export/",
            "leaderboards_export",
            partial(leaderboard_view, export=True),
            SEE_LEADERBOARDS,
        ),
        Page(
            "foresight/",
            "foresight",
            foresight.players_view,
            SEE_FORESIGHT,
            _("Players to look at"),
            35,
        ),
        Page("foresight/<uuid:player_id>/", "foresight_games", foresight.games_view, SEE_FORESIGHT),
        Page(
            "foresight/<uuid:player_id>/<uuid:game_id>/",
            "foresight_turn_ups",
            foresight.turn_ups_view,
            SEE_FORESIGHT,
        ),
    ],
    permissions={SEE_LEADERBOARDS: _("Leaderboards: see and export")},
)
