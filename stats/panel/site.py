from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver, path, reverse
from django.utils.translation import gettext_lazy as _
from django.views.i18n import set_language

from stats.panel.dashboard import dashboard
from stats.panel.leaderboards import leaderboard_view
from stats.panel.own_password import OwnPasswordView
from stats.panel.permissions import may_see_leaderboards

_UNUSED = ("autocomplete", "view_on_site")  # and they would read any model's rows
_MENU = ("players", "games", "stats", "auth", "admin")


class Panel(admin.AdminSite):
    site_header = site_title = _("Kosynka")
    enable_nav_sidebar = False  # a row of links leaves the width to the tables
    index_template = "panel/dashboard.html"

    def index(self, request: HttpRequest, extra_context: Any = None) -> TemplateResponse:
        return super().index(request, dashboard(request) | (extra_context or {}))

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return OwnPasswordView.as_view(extra_context=self.each_context(request))(request)

    def get_urls(self) -> list[URLPattern | URLResolver]:
        boards: Any = self.admin_view(leaderboard_view)
        return [
            path("language/", set_language, name="language"),  # the login page has it too
            path("leaderboards/", boards, name="leaderboards"),
            path("leaderboards/export/", boards, {"export": True}, name="leaderboards_export"),
            *(url for url in super().get_urls() if getattr(url, "name", "") not in _UNUSED),
        ]

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        apps = super().get_app_list(request, app_label)
        if app_label is None and may_see_leaderboards(request):
            # By hand, since Django's admin takes no model with a composite key.
            url = reverse("admin:leaderboards")
            page = {"name": _("Leaderboards"), "object_name": "Standing", "admin_url": url}
            models = [page | {"view_only": True}]
            apps.append(
                {"name": _("Statistics"), "app_label": "stats", "app_url": url, "models": models}
            )
        return sorted(apps, key=lambda app: _MENU.index(app["app_label"]))
