"""Long work in short transactions, so that people can play meanwhile."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection, transaction
from django.db.models import QuerySet


@contextmanager
def short_transaction() -> Iterator[None]:
    """For use in a loop. On SQLite it then sleeps for as long as it ran, so others can write."""
    with transaction.atomic():
        began = time.monotonic()
        yield
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(time.monotonic() - began)


def delete_in_batches(rows: QuerySet[Any], size: int) -> None:
    """Delete `size` rows in each transaction. If interrupted, it can be run again."""
    while batch := list(rows.values_list("pk", flat=True)[:size]):
        with short_transaction():
            rows.filter(pk__in=batch).delete()
