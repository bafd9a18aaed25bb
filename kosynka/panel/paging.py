"""Paging through lists of a million rows, on screen and for export."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, cast

from django.contrib.admin.views.main import ChangeList
from django.core.paginator import Page, Paginator
from django.db.models import F, OrderBy, Q, QuerySet
from django.http import HttpRequest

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
    order: dict[str, OrderBy] = {}
    for at, term in enumerate(map(_as_expression, rows.query.order_by)):
        if isinstance(term.expression, F):  # a plain field needs no annotation
            name = term.expression.name
            order.setdefault(rows.model._meta.pk.name if name == "pk" else name, term)
        else:
            order[f"key{at}"] = term
            rows = rows.annotate(**{f"key{at}": term.expression})
    names = [*columns, *(name for name in order if name not in columns)]
    values, width = rows.values_list(*names), len(columns)
    batch = list(values[:BATCH])
    while batch:
        yield from (row[:width] for row in batch)
        if len(batch) < BATCH:
            return
        following = values.filter(_after(order, dict(zip(names, batch[-1], strict=True))))
        batch.clear()
        batch += following[:BATCH]


def _as_expression(term: Any) -> OrderBy:
    if isinstance(term, str):
        return OrderBy(F(term.removeprefix("-")), descending=term.startswith("-"))
    return term if isinstance(term, OrderBy) else OrderBy(term)


def _after(order: dict[str, OrderBy], last: dict[str, Any]) -> Q:
    """Rows after `last`, as `a >= x AND (a > x OR …)`, which can use an index on `a`."""
    later = Q()
    for name, term in reversed(order.items()):
        beyond = f"{name}__{'lt' if term.descending else 'gt'}"
        past = Q(**{beyond: last[name]})
        later = Q(**{f"{beyond}e": last[name]}) & (past | later) if later else past
    return later
