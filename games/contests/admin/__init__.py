from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from games.contests.admin.contests import ContestAdmin
from games.contests.admin.extensions import (
    ContestOfGame,
    ContestsOfApplication,
    ContestsOfPlayer,
)
from games.contests.models import Contest
from kosynka.panel.registry import PanelParts

PANEL = PanelParts(
    extensions=[ContestOfGame(), ContestsOfPlayer(), ContestsOfApplication()],
    permissions={
        "contests.view_contest": _("Contests: see and export"),
        "contests.change_contest": _("Contests: change, close, and strike entrants out"),
        "contests.delete_contest": _("Contests: cancel those with no entrant"),
    },
)

admin.site.register(Contest, ContestAdmin)
