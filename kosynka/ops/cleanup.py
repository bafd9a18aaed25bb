"""Throwing things away while people play. Each app names its own in `cleanup.cleanup_tasks`."""

from collections.abc import Callable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db.models import QuerySet

from kosynka.declarations import declared
from kosynka.http.limits.counters import spent_counters
from kosynka.ops.batches import short_transaction


def lock_unused(rows: QuerySet[Any]) -> list[Any]:
    """Those that nobody is using. Waiting for the others could deadlock, and tomorrow will do."""
    return list(rows.select_for_update(skip_locked=True, of=["self"]))


def remove_unused(rows: QuerySet[Any]) -> int:
    return rows.filter(pk__in=[row.pk for row in lock_unused(rows)]).delete()[0]


@dataclass(frozen=True)
class CleanupTask:
    """`remove` gets a batch of `queryset` and returns a count.

    The batch is a query, not rows: it finds only what is still to be removed when it runs. It
    comes inside a transaction, unless `atomic` is false and `remove` makes short ones itself.
    """

    name: str
    queryset: QuerySet[Any]
    remove: Callable[[QuerySet[Any]], int] = remove_unused
    atomic: bool = True
    finishes: bool = False  # it completes work that was put off, and throws nothing away

    def run(self, batch_size: int) -> Iterator[int]:
        """Remove it all, and yield how much went with each batch."""
        keys = self.queryset.order_by("pk").values_list("pk", flat=True)
        batch = list(keys[:batch_size])
        while batch:
            with short_transaction() if self.atomic else nullcontext():
                removed = self.remove(self.queryset.filter(pk__in=batch))
            yield removed
            batch = list(keys.filter(pk__gt=batch[-1])[:batch_size])


def cleanup_tasks(now: datetime, age: timedelta) -> list[CleanupTask]:
    return [
        CleanupTask("spent rate-limit counters", spent_counters()),
        CleanupTask("expired admin sessions", Session.objects.filter(expire_date__lt=now)),
    ]


def all_tasks(now: datetime, age: timedelta) -> list[CleanupTask]:
    """Every app's, in the order in which to do them."""
    return [task for tasks in declared("cleanup", "cleanup_tasks") for task in tasks(now, age)]
