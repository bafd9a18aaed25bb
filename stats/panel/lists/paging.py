from contextlib import suppress
from typing import Any, cast

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet


class KeyPaginator(Paginator):  # type: ignore[type-arg]
    """Sorts and skips keys, not whole rows, and does so from the nearer end of the list."""

    def validate_number(self, number: Any) -> int:
        """The nearest page: the list may have shrunk since its link was made."""
        with suppress(TypeError, ValueError):
            return min(max(int(number), 1), self.num_pages)
        return 1

    def page(self, number: int | str) -> "Page[Any]":
        number, rows = self.validate_number(number), cast(QuerySet[Any], self.object_list)
        first = (number - 1) * self.per_page
        end, keys = min(first + self.per_page, self.count), rows.values_list("pk", flat=True)
        if first <= self.count - end:
            shown = keys[first:end]
        else:
            shown = keys.reverse()[self.count - end : self.count - first]
        return Page(rows.filter(pk__in=list(shown)), number, self)
