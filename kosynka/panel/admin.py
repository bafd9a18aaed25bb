"""The panel's pages for Django's own models: groups of operators, and the history."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.auth import admin as auth_admin  # noqa: F401 (registers the Group admin)
from django.contrib.auth.models import Group
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from kosynka.panel import history
from kosynka.panel.lists import DateRangeFilter, ListAdmin, date_lookups
from kosynka.panel.permissions import PermissionsField
from kosynka.panel.templatetags.panel import link_to, moment


class GroupAdmin(ListAdmin):
    """Only for superusers, since anyone else could give their own group every permission."""

    menu_order = 80
    ordering = ("name",)

    def formfield_for_manytomany(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        return PermissionsField()

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_superuser

    has_add_permission = has_change_permission = has_delete_permission = has_view_permission


class HistoryAdmin(ListAdmin):
    """What every operator and key did, deletions included. It is read-only."""

    menu_order = 90
    list_display = fields = ("when", "operator", "kind", "subject", "what")
    list_display_links = None
    list_filter = ("action_flag", ("action_time", DateRangeFilter))
    list_select_related = ("user__application", "content_type")
    lookups = {
        "action_flag": forms.IntegerField(min_value=1, max_value=3),
        **date_lookups("action_time"),
    }

    @admin.display(description=_("Date/time"), ordering="action_time")
    def when(self, entry: LogEntry) -> str:
        return moment(entry.action_time)

    @admin.display(description=_("operator"))
    def operator(self, entry: LogEntry) -> str:
        return history.author(entry)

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
        return history.translated_message(entry)

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission


admin.site.unregister(Group)
admin.site.register(Group, GroupAdmin)
admin.site.register(LogEntry, HistoryAdmin)
