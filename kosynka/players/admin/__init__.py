from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from kosynka.panel.registry import Page, PanelParts
from kosynka.players.admin.applications import ApplicationAdmin
from kosynka.players.admin.forbidden_names import ForbiddenNameAdmin
from kosynka.players.admin.passwords import own_password_view
from kosynka.players.admin.players import PlayerAdmin
from kosynka.players.models import Application, ForbiddenName, Player

PANEL = PanelParts(
    pages=[Page("password_change/", "password_change", own_password_view)],
    permissions={
        "players.view_player": _("Players: see"),
        "players.add_player": _("Players: add"),
        "players.change_player": _("Players: rename, ban, sign out, set a password"),
        "players.delete_player": _("Players: delete"),
        "players.view_forbiddenname": _("Forbidden names: see"),
        "players.add_forbiddenname": _("Forbidden names: add"),
        "players.change_forbiddenname": _("Forbidden names: change"),
        "players.delete_forbiddenname": _("Forbidden names: delete"),
        "players.view_application": _("Applications: see"),
        "players.add_application": _("Applications: add"),
        "players.change_application": _("Applications: change, disable, make and revoke keys"),
        "players.delete_application": _("Applications: delete"),
    },
)

admin.site.register(Player, PlayerAdmin)
admin.site.register(ForbiddenName, ForbiddenNameAdmin)
admin.site.register(Application, ApplicationAdmin)
