from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from kosynka.panel.pages import Page
from kosynka.players.admin.own_password import own_password_view
from kosynka.players.admin.players import PlayerAdmin
from kosynka.players.models import Player

PAGES = [Page("password_change/", "password_change", own_password_view)]
PERMISSIONS = {
    "players.view_player": _("Players: see"),
    "players.add_player": _("Players: add"),
    "players.change_player": _("Players: rename, ban, sign out, set a password"),
    "players.delete_player": _("Players: delete"),
}

admin.site.register(Player, PlayerAdmin)
