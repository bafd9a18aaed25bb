"""The tasks of `kosynka cleanup`, which run while people play. Each app registers its own."""

from collections.abc import Callable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db.models import QuerySet

from kosynka.http.limits.counters import spent_counters
from kosynka.ops.batches import short_transaction


def lock_unused(rows: QuerySet[Any]) -> list[Any]:
    """Lock the rows, skipping those in use: waiting could deadlock, and the next run gets them."""
    return list(rows.select_for_update(skip_locked=True, of=["self"]))


def remove_unused(rows: QuerySet[Any]) -> int:
    return rows.filter(pk__in=[row.pk for row in lock_unused(rows)]).delete()[0]


@dataclass(frozen=True)
class CleanupTask:
    """`remove` is called with each batch of `queryset`, and returns how many rows it removed.

    A batch is a queryset, so it leaves out rows that have stopped matching since they were listed.
    `remove` runs in a transaction, unless `atomic` is false because it opens short ones itself.
    """

    name: str
    queryset: QuerySet[Any]
    remove: Callable[[QuerySet[Any]], int] = remove_unused
    atomic: bool = True
    finishes: bool = False  # the task completes interrupted work, and deletes nothing

    def run(self, batch_size: int) -> Iterator[int]:
        """Process every batch, and yield the number of rows in each."""
        keys = self.queryset.order_by("pk").values_list("pk", flat=True)
        batch = list(keys[:batch_size])
        while batch:
            with short_transaction() if self.atomic else nullcontext():
                removed = self.remove(self.queryset.filter(pk__in=batch))
            yield removed
            batch = list(keys.filter(pk__gt=batch[-1])[:batch_size])


# Given the time now and `--days`, it returns one app's tasks.
TaskFactory = Callable[[datetime, timedelta], list[CleanupTask]]
_factories: list[TaskFactory] = []


def register_cleanup(factory: TaskFactory) -> None:
    """Call this from `AppConfig.ready()`. Tasks run in the order of `INSTALLED_APPS`."""
    _factories.append(factory)


def all_tasks(now: datetime, age: timedelta) -> list[CleanupTask]:
    return [
        *(task for factory in _factories for task in factory(now, age)),
        CleanupTask("spent rate-limit counters", spent_counters()),
        CleanupTask("expired admin sessions", Session.objects.filter(expire_date__lt=now)),
    ]
