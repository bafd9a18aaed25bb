"""Reading a whole list in its order, with no cursor held open, which PgBouncer would drop."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.db.models import F, OrderBy, Q, QuerySet

BATCH = 20_000  # large, since under a sort with no index each batch reads the whole table


def in_batches(rows: QuerySet[Any], columns: Sequence[Any]) -> Iterator[tuple[Any, ...]]:
    """The values of `columns`. The order must be total and hold no null, as a list's does."""
    order = {f"key{at}": _as_expression(term) for at, term in enumerate(rows.query.order_by)}
    keyed = rows.annotate(**{name: term.expression for name, term in order.items()})
    values, width = keyed.values_list(*columns, *order), len(columns)
    batch = list(values[:BATCH])
    while batch:
        yield from (row[:width] for row in batch)
        if len(batch) < BATCH:
            return
        following = values.filter(_after(order, batch[-1][width:]))
        batch.clear()
        batch += following[:BATCH]


def _as_expression(term: Any) -> OrderBy:
    if isinstance(term, str):
        return OrderBy(F(term.removeprefix("-")), descending=term.startswith("-"))
    return term if isinstance(term, OrderBy) else OrderBy(term)


def _after(order: dict[str, OrderBy], last: Sequence[Any]) -> Q:
    """Written as `a >= x AND (a > x OR …)`, so that an index on the first key gives a range."""
    later = Q()
    for (name, term), value in reversed(list(zip(order.items(), last, strict=True))):
        beyond = f"{name}__{'lt' if term.descending else 'gt'}"
        past = Q(**{beyond: value})
        later = Q(**{f"{beyond}e": value}) & (past | later) if later else past
    return later
