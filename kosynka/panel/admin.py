from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.auth import admin as djangos_own  # noqa: F401 (registers Group, to be replaced)
from django.contrib.auth.models import Group
from django.utils.translation import gettext_lazy as _

from kosynka.panel.groups import GroupAdmin
from kosynka.panel.history import HistoryAdmin
from kosynka.panel.registry import PanelParts

PANEL = PanelParts(
    permissions={"admin.view_logentry": _("History: see what every operator did")},
)

admin.site.unregister(Group)
admin.site.register(Group, GroupAdmin)
admin.site.register(LogEntry, HistoryAdmin)
