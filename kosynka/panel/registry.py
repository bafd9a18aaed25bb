"""What apps add to the admin panel, besides the models that they register with Django's admin."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.contrib.admin import SimpleListFilter
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import gettext_lazy as _

DEFAULT_MENU_ORDER = 50  # the menu is sorted by numbers from 0 to 100


class Page(NamedTuple):
    """A page that belongs to no model. It replaces Django's own page at the same `route`."""

    route: str
    name: str
    view: Callable[..., HttpResponseBase]
    permission: str | None = None
    title: object = None  # a page with a title is listed in the menu
    menu_order: int = DEFAULT_MENU_ORDER

    def is_open_to(self, request: HttpRequest) -> bool:
        return self.permission is None or request.user.has_perm(self.permission)


class Dependants(NamedTuple):
    """Related rows of one kind that are deleted together with the selected ones."""

    name: object
    number: int
    permission: str | None = None  # needed to delete them


class Extension:
    """Columns and a block that one app adds to the pages of another app's model."""

    model: type[Model]
    columns: Sequence[Callable[[Any], object]] = ()  # added to the model's list
    filters: Sequence[type[SimpleListFilter]] = ()  # likewise; the list's `lookups` must allow them
    template: str | None = None  # renders a block on the page of one row

    def annotate(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        """Add the annotations that `columns` read."""
        return rows

    def block(self, request: HttpRequest, row: Any) -> dict[str, Any] | None:
        """The context for `template`, or None to leave the block out."""
        return None

    def dependants(self, rows: Sequence[Any]) -> list[Dependants]:
        return []


@dataclass(frozen=True, kw_only=True)
class PanelParts:
    pages: Sequence[Page] = ()
    extensions: Sequence[Extension] = ()
    permissions: Mapping[str, object] = field(default_factory=dict)  # labels, by "app.codename"


_parts = [
    PanelParts(permissions={"admin.view_logentry": _("History: see what every operator did")})
]


def register_panel(parts: PanelParts) -> None:
    """Call this from `AppConfig.ready()`. Blocks are shown in the order of `INSTALLED_APPS`."""
    _parts.append(parts)


def all_pages() -> list[Page]:
    return [page for parts in _parts for page in parts.pages]


def extensions_of(model: type[Model]) -> list[Extension]:
    return [each for parts in _parts for each in parts.extensions if each.model is model]


def permission_labels() -> dict[str, object]:
    return {name: label for parts in _parts for name, label in parts.permissions.items()}
