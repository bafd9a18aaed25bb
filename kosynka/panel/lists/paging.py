"""Paging through a million rows, most of whose columns have no index."""

from contextlib import suppress
from typing import Any, cast

from django.contrib.admin.views.main import ChangeList
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest

FEW = 500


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


class KeyChangeList(ChangeList):
    def get_results(self, request: HttpRequest) -> None:
        # A filter that few rows pass reads the whole table: let it do so once, not for the count
        # and again for the page. With any other filter, this look ends early.
        keys = list(self.queryset.order_by().values_list("pk", flat=True)[: FEW + 1])
        if len(keys) <= FEW:
            found = self.apply_select_related(self.root_queryset.filter(pk__in=keys))
            self.queryset = found.order_by(*self.queryset.query.order_by)
        super().get_results(request)
        self.page_num = self.paginator.validate_number(self.page_num)
        if not self.multi_page:  # the same queries as for a long list
            self.result_list = self.paginator.page(1).object_list
