from typing import Any

from django.http import HttpRequest

from kosynka.panel.lists.base import ListAdmin
from kosynka.panel.permissions import PermissionsField


class GroupAdmin(ListAdmin):
    """For superusers alone: anyone else could give their own group every permission."""

    menu_order = 80
    ordering = ("name",)

    def formfield_for_manytomany(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        return PermissionsField()

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_superuser

    has_add_permission = has_change_permission = has_delete_permission = has_view_permission
