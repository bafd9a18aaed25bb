"""Long work in short transactions, so that people can play meanwhile."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection, transaction
from django.db.models import QuerySet


@contextmanager
def short_transaction() -> Iterator[None]:
    """One of a series. On SQLite the players then have the one write lock for as long."""
    with transaction.atomic():
        began = time.monotonic()
        yield
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(time.monotonic() - began)


def delete_in_batches(rows: QuerySet[Any], size: int) -> None:
    """`size` rows in each transaction. Cut off, it can be run again."""
    while batch := list(rows.values_list("pk", flat=True)[:size]):
        with short_transaction():
            rows.filter(pk__in=batch).delete()
