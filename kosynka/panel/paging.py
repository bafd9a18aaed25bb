"""Paging through lists of a million rows, on screen and for export."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, cast

from django.contrib.admin.views.main import ChangeList
from django.core.paginator import Page, Paginator
from django.db.models import OrderBy, QuerySet
from django.http import HttpRequest

from kosynka.http.paging import after

SHORT_LIST = 500


class KeyPaginator(Paginator):  # type: ignore[type-arg]
    """Finds a page's primary keys first, counting from the nearer end, and then loads its rows."""

    def validate_number(self, number: Any) -> int:
        """Clamp the page number, since the list may have shrunk since the link was made."""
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


class KeyChangeList(ChangeList):
    def get_results(self, request: HttpRequest) -> None:
        # A filter that matches few rows scans the whole table. Fetch their keys once, so that the
        # count and the page do not each scan it. With many matches this query stops early.
        keys = list(self.queryset.order_by().values_list("pk", flat=True)[: SHORT_LIST + 1])
        if len(keys) <= SHORT_LIST:
            found = self.apply_select_related(self.root_queryset.filter(pk__in=keys))
            self.queryset = found.order_by(*self.queryset.query.order_by)
        super().get_results(request)
        self.page_num = self.paginator.validate_number(self.page_num)
        if not self.multi_page:  # the same queries as for a long list
            self.result_list = self.paginator.page(1).object_list


# Large, because each batch scans the whole table when the sort column has no index.
BATCH = 20_000


def in_batches(rows: QuerySet[Any], columns: Sequence[str]) -> Iterator[tuple[Any, ...]]:
    """Yield the values of `columns` by keyset pagination, since PgBouncer drops open cursors.

    The ordering must be unique and free of nulls, as that of an admin list is.
    """
    terms: Sequence[Any] = rows.query.order_by
    order = []
    for at, term in enumerate(terms):
        if not isinstance(term, str):  # an expression needs a name, to be filtered by
            sort = term if isinstance(term, OrderBy) else OrderBy(term)
            rows = rows.annotate(**{f"key{at}": sort.expression})
            term = f"-key{at}" if sort.descending else f"key{at}"
        order.append(re.sub(r"\bpk$", rows.model._meta.pk.name, term))
    keys = [term.removeprefix("-") for term in order]
    names = [*columns, *(key for key in keys if key not in columns)]
    remaining = values = rows.values_list(*names)
    while batch := list(remaining[:BATCH]):
        yield from (row[: len(columns)] for row in batch)
        if len(batch) < BATCH:
            return
        remaining = values.filter(after(order, [batch[-1][names.index(key)] for key in keys]))
        batch.clear()  # or two batches would be in memory at once
