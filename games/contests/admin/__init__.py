from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from games.contests.admin.contests import ContestAdmin
from games.contests.admin.extensions import (
    ContestOfGame,
    ContestsOfApplication,
    ContestsOfPlayer,
    takes_part,
)
from games.contests.models import Contest

EXTENSIONS = [ContestOfGame(), ContestsOfPlayer(), ContestsOfApplication()]
PERMISSIONS = {
    "contests.view_contest": _("Contests: see and export"),
    "contests.change_contest": _("Contests: close, and strike entrants out"),
}
TAKES_PART = takes_part  # for `games.admin.secrecy`

admin.site.register(Contest, ContestAdmin)
