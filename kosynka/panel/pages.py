"""Pages that belong to no model, and the menu."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.contrib.admin import AdminSite
from django.http import HttpRequest, HttpResponseBase
from django.urls import reverse

from kosynka.declarations import declared

MIDDLE = 50  # of the menu, which runs from 0 to 100


class Page(NamedTuple):
    """It replaces Django's own page at the same `route`. One with a `title` is in the menu."""

    route: str
    name: str
    view: Callable[..., HttpResponseBase]
    permission: str | None = None
    title: object = None
    menu_order: int = MIDDLE

    def is_open_to(self, request: HttpRequest) -> bool:
        return self.permission is None or request.user.has_perm(self.permission)


class MenuEntry(NamedTuple):
    order: int
    title: str
    url: str


def declared_pages() -> list[Page]:
    return [page for pages in declared("admin", "PAGES") for page in pages]


def menu(site: AdminSite, request: HttpRequest, apps: list[Any]) -> list[MenuEntry]:
    """What this operator may open. A model's admin may say where, with `menu_order`."""
    entries = [
        MenuEntry(page.menu_order, str(page.title), reverse(f"admin:{page.name}"))
        for page in declared_pages()
        if page.title and page.is_open_to(request)
    ]
    for model in (model for app in apps for model in app["models"] if model["admin_url"]):
        order = getattr(site.get_model_admin(model["model"]), "menu_order", MIDDLE)
        entries.append(MenuEntry(order, str(model["name"]), model["admin_url"]))
    return sorted(entries)
