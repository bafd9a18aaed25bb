from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple, cast

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import (
    Http404,
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
    HttpResponsePermanentRedirect,
)
from django.urls import Resolver404, URLPattern, URLResolver, path, resolve, reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.common import no_append_slash
from django.views.i18n import set_language

from kosynka.panel.registry import DEFAULT_MENU_ORDER, Page, all_pages

# We do not use these admin views, and they could read the rows of any model.
_UNUSED = ("autocomplete", "view_on_site")


class MenuEntry(NamedTuple):
    order: int
    title: str
    url: str


class Panel(admin.AdminSite):
    site_header = site_title = _("Kosynka")
    enable_nav_sidebar = False  # the menu is a row of links, so tables get the full width

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        context = super().each_context(request)
        if context["has_permission"]:
            context["menu"] = self._menu(request, context["available_apps"])
        return context

    def get_urls(self) -> list[URLPattern | URLResolver]:
        return [
            path("language/", set_language, name="language"),  # the login page has it too
            *map(self._url_of, all_pages()),
            *(url for url in super().get_urls() if getattr(url, "name", "") not in _UNUSED),
        ]

    @no_append_slash
    def catch_all_view(self, request: HttpRequest, url: str) -> HttpResponse:
        """Redirect to add a trailing slash. `APPEND_SLASH` is off because of the API."""
        view = None
        with suppress(Resolver404):
            view = resolve(f"{request.path_info}/").func
        if url.endswith("/") or not view or not getattr(view, "should_append_slash", True):
            raise Http404
        address = request.get_full_path(force_append_slash=True)
        return HttpResponsePermanentRedirect(address, preserve_request=request.method == "POST")

    def _menu(self, request: HttpRequest, apps: list[Any]) -> list[MenuEntry]:
        """The pages that this operator may open. A `ModelAdmin` may set its `menu_order`."""
        entries = [
            MenuEntry(page.menu_order, str(page.title), reverse(f"admin:{page.name}"))
            for page in all_pages()
            if page.title and page.is_open_to(request)
        ]
        for model in (model for app in apps for model in app["models"] if model["admin_url"]):
            order = getattr(self.get_model_admin(model["model"]), "menu_order", DEFAULT_MENU_ORDER)
            entries.append(MenuEntry(order, str(model["name"]), model["admin_url"]))
        return sorted(entries)

    def _url_of(self, page: Page) -> URLPattern:
        def view(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
            if not page.is_open_to(request):
                raise PermissionDenied
            return page.view(request, **arguments)

        guarded: Callable[..., HttpResponseBase] = self.admin_view(cast(Any, view))
        return path(page.route, guarded, name=page.name)
