"""Reading a whole list in its order, with no cursor held open, which PgBouncer would drop."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.db.models import F, OrderBy, Q, QuerySet

BATCH = 20_000  # large, since under a sort with no index each batch reads the whole table


def in_batches(rows: QuerySet[Any], columns: Sequence[str]) -> Iterator[tuple[Any, ...]]:
    """The values of `columns`. The order must be total and hold no null, as a list's does."""
    order: dict[str, OrderBy] = {}
    for at, term in enumerate(map(_as_expression, rows.query.order_by)):
        if isinstance(term.expression, F):  # read once, though it is a column too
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
    """Written as `a >= x AND (a > x OR …)`, so that an index on the first key gives a range."""
    later = Q()
    for name, term in reversed(order.items()):
        beyond = f"{name}__{'lt' if term.descending else 'gt'}"
        past = Q(**{beyond: last[name]})
        later = Q(**{f"{beyond}e": last[name]}) & (past | later) if later else past
    return later
