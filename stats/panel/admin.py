from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.auth import admin as djangos_own  # noqa: F401 (registers Group, to be replaced)
from django.contrib.auth.models import Group

from games.models import Game
from kosynka.players.models import Player
from stats.panel.games import GameAdmin
from stats.panel.groups import GroupAdmin
from stats.panel.history import HistoryAdmin
from stats.panel.players import PlayerAdmin

admin.site.unregister(Group)
admin.site.register(Player, PlayerAdmin)
admin.site.register(Game, GameAdmin)
admin.site.register(Group, GroupAdmin)
admin.site.register(LogEntry, HistoryAdmin)
