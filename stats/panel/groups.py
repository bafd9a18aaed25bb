from typing import Any

from django.http import HttpRequest

from stats.panel.lists.base import ListAdmin
from stats.panel.permissions import PermissionsField, operator


class GroupAdmin(ListAdmin):
    """For superusers alone: anyone else could give their own group every permission."""

    ordering = ("name",)

    def formfield_for_manytomany(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        return PermissionsField()

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return operator(request).is_superuser

    has_add_permission = has_change_permission = has_delete_permission = has_view_permission
