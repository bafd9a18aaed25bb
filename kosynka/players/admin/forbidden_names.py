from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.http import urlencode
from django.utils.translation import gettext_lazy as _

from kosynka.panel.lists import ListAdmin, contains
from kosynka.panel.permissions import may_see
from kosynka.players.models import ForbiddenName, Player


class ForbiddenNameAdmin(ListAdmin):
    menu_order = 70
    list_display = ("username", "anywhere", "holders")
    ordering = search_fields = ("name",)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[ForbiddenName], search_term: str
    ) -> tuple[QuerySet[ForbiddenName], bool]:
        return queryset.filter(contains("name", search_term)), False

    def get_form(self, request: HttpRequest, *arguments: Any, **options: Any) -> Any:
        return super().get_form(request, *arguments, labels={"name": _("Username")}, **options)

    @admin.display(description=_("username"), ordering="name")
    def username(self, row: ForbiddenName) -> str:
        return row.name

    @admin.display(description=_("players"))
    def holders(self, row: ForbiddenName) -> str:
        """A link to the players who have the name. They keep it until an operator renames them."""
        if not may_see(self.request, Player):
            return self.get_empty_value_display()
        url = f"{reverse('admin:players_player_changelist')}?{urlencode({'q': row.name})}"
        return format_html('<a href="{}">{}</a>', url, _("Search"))
