from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from kosynka.panel import notes
from kosynka.panel.links import link_to
from kosynka.panel.lists.base import ListAdmin
from kosynka.panel.lists.filters import DateRangeFilter
from kosynka.panel.lists.queries import date_lookups
from kosynka.panel.templatetags.panel import moment


class HistoryAdmin(ListAdmin):
    """What every operator did, deletions included. Nobody can change it."""

    menu_order = 90
    list_display = fields = ("when", "operator", "kind", "subject", "what")
    list_display_links = None
    list_filter = ("action_flag", ("action_time", DateRangeFilter))
    list_select_related = ("user", "content_type")
    lookups = {
        "action_flag": forms.IntegerField(min_value=1, max_value=3),
        **date_lookups("action_time"),
    }

    @admin.display(description=_("Date/time"), ordering="action_time")
    def when(self, entry: LogEntry) -> str:
        return moment(entry.action_time)

    @admin.display(description=_("operator"))
    def operator(self, entry: LogEntry) -> str:
        return str(entry.user)

    @admin.display(description=_("type"))
    def kind(self, entry: LogEntry) -> str:
        return entry.content_type.name if entry.content_type else ""

    @admin.display(description=_("subject"))
    def subject(self, entry: LogEntry) -> str:
        model = entry.content_type and entry.content_type.model_class()
        if entry.is_deletion() or not model:
            return str(entry.object_repr)
        return link_to(self.request, model(pk=entry.object_id), entry.object_repr)

    @admin.display(description=_("Action"))
    def what(self, entry: LogEntry) -> str:
        return notes.shown(entry)

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission
