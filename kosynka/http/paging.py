"""Lists: `{"results": [...], "next": url}`, paged by a cursor that stays valid as rows arrive."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from django.core import signing
from django.db.models import Model, Q, QuerySet
from django.utils.translation import gettext as _
from drf_spectacular.utils import inline_serializer
from rest_framework import serializers
from rest_framework.request import Request

from kosynka.http.problems import Problem
from kosynka.http.requests import CountField, StrictSerializer

Row = TypeVar("Row", bound=Model)


class PageQuery(StrictSerializer):
    limit = CountField(min_value=1, max_value=100, default=20, help_text="Rows on a page.")
    cursor = serializers.CharField(required=False, max_length=500, help_text="Taken from `next`.")

    @dataclass(kw_only=True)
    class Input:
        limit: int
        cursor: str | None = None


def page_schema(name: str, row: type[serializers.Serializer[Any]]) -> serializers.Serializer[Any]:
    return inline_serializer(
        name, {"results": row(many=True), "next": serializers.URLField(allow_null=True)}
    )


def page(
    request: Request,
    query: PageQuery.Input,
    rows: QuerySet[Row],
    order: Sequence[str],
    render: Callable[[Row], Any],
) -> dict[str, Any]:
    """One page of `rows`. The last field of `order` must break every tie."""
    scope = ",".join(order)
    if query.cursor:
        rows = rows.filter(after(order, read_cursor(query.cursor, scope)))
    found = list(rows.order_by(*order)[: query.limit + 1])
    shown, url = found[: query.limit], None
    if len(found) > len(shown):
        url = next_url(request, [getattr(shown[-1], field.lstrip("-")) for field in order], scope)
    return {"results": [render(row) for row in shown], "next": url}


def after(order: Sequence[str], values: Sequence[object]) -> Q:
    """The rows that `order` puts after the one with these values.

    It is written as `a >= x AND (a > x OR …)`, which can use an index on `a`.
    """
    lookup = order[0].lstrip("-") + ("__lt" if order[0].startswith("-") else "__gt")
    beyond = Q(**{lookup: values[0]})
    if len(order) == 1:
        return beyond
    return Q(**{f"{lookup}e": values[0]}) & (beyond | after(order[1:], values[1:]))


def next_url(request: Request, values: Sequence[object], scope: str) -> str:
    """This request's URL with a cursor that carries `values`, and is valid only within `scope`."""
    query = request.query_params.copy()
    query["cursor"] = _signer(scope).sign_object([str(value) for value in values])
    return request.build_absolute_uri(f"?{query.urlencode()}")


def read_cursor(cursor: str, scope: str) -> list[str]:
    try:
        values: list[str] = _signer(scope).unsign_object(cursor)
    except signing.BadSignature:
        message = _("Not a cursor of this list. Start again from the first page.")
        raise Problem.invalid({"cursor": [message]}) from None
    return values


def _signer(scope: str) -> signing.Signer:
    # Cursors are signed, so their contents need no validation.
    return signing.Signer(salt=f"cursor:{scope}", sep=".")
