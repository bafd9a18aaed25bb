from functools import partial

from django.utils.translation import gettext_lazy as _

from kosynka.panel.registry import Page, PanelParts
from stats.admin.dashboard import dashboard_view
from stats.admin.extensions import StatisticsOfPlayer, UseOfApplication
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
    ],
    permissions={SEE_LEADERBOARDS: _("Leaderboards: see and export")},
)
