"""What a higher app adds to the pages of a lower app's model."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from django.db.models import Model, QuerySet
from django.http import HttpRequest

from kosynka.declarations import declared


class Dependants(NamedTuple):
    """Rows of one kind that a deletion takes with it."""

    name: object
    number: int
    permission: str | None = None  # needed to delete them


class Extension:
    model: type[Model]
    columns: Sequence[Callable[[Any], object]] = ()  # of the list
    template: str | None = None  # of a block on a row's page

    def annotate(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        """Add what the columns read."""
        return rows

    def block(self, request: HttpRequest, row: Any) -> dict[str, Any] | None:
        """The context of `template`, or None to leave the block out."""
        return None

    def dependants(self, rows: Sequence[Any]) -> list[Dependants]:
        return []


def extensions_of(model: type[Model]) -> list[Extension]:
    return [each for app in declared("admin", "EXTENSIONS") for each in app if each.model is model]
