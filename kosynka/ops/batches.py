"""Long work in short transactions, so that people can play meanwhile."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction


@contextmanager
def short_transaction() -> Iterator[None]:
    """One of a series. On SQLite the players then have the one write lock for as long."""
    with transaction.atomic():
        began = time.monotonic()
        yield
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(time.monotonic() - began)
