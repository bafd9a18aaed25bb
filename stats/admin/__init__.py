from functools import partial

from django.utils.translation import gettext_lazy as _

from kosynka.panel.pages import Page
from stats.admin.dashboard import dashboard_view
from stats.admin.extensions import StatisticsOfPlayer, UseOfApplication
from stats.admin.leaderboards import SEE_LEADERBOARDS, leaderboard_view

EXTENSIONS = [StatisticsOfPlayer(), UseOfApplication()]
PAGES = [
    Page("", "index", dashboard_view, title=_("Dashboard"), menu_order=0),
    Page(
        "leaderboards/", "leaderboards", leaderboard_view, SEE_LEADERBOARDS, _("Leaderboards"), 30
    ),
    Page(
        "leaderboards/export/",
        "leaderboards_export",
        partial(leaderboard_view, export=True),
        SEE_LEADERBOARDS,
    ),
]
PERMISSIONS = {SEE_LEADERBOARDS: _("Leaderboards: see and export")}
