"""Expensive work runs one at a time in each process, so that threads are left for moves."""

import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import TypeVar

from django.utils.translation import gettext_lazy as _

from kosynka.http import metrics
from kosynka.http.problems import Code, Problem

Result = TypeVar("Result")

WAIT_SECONDS = 10
_THREADS_FOR_MOVES = 2
_NICENESS = 10

_queues: dict[Hashable, deque[object]] = {}  # for each kind of work; the first in line is running
_queues_changed = threading.Condition()
_expensive_threads = threading.Semaphore(8 - _THREADS_FOR_MOVES)


def set_threads(threads: int) -> None:
    """Say how many threads the server has in this process, if not the default of eight."""
    global _expensive_threads
    _expensive_threads = threading.Semaphore(max(1, threads - _THREADS_FOR_MOVES))


@contextmanager
def one_at_a_time(kind: Hashable, wait: float = WAIT_SECONDS) -> Iterator[None]:
    """Wait for earlier work of this kind, or raise a 503. For work of a few milliseconds.

    It is a FIFO lock. `threading.Lock` is not fair: later requests could overtake a waiting one.
    """
    ticket = object()
    try:
        with _queues_changed:
            queue = _queues.setdefault(kind, deque())
            queue.append(ticket)
            if not _queues_changed.wait_for(lambda: queue[0] is ticket, wait):
                raise server_busy("heavy_requests")
        yield
    finally:
        with _queues_changed:
            queue.remove(ticket)
            if not queue:
                del _queues[kind]
            _queues_changed.notify_all()


@contextmanager
def expensive(kind: Hashable, wait: float = WAIT_SECONDS) -> Iterator[None]:
    """Like `one_at_a_time`, but refused at once if it would take a thread that moves need.

    Enter it outside any transaction.
    """
    if not _expensive_threads.acquire(blocking=False):
        raise server_busy("heavy_requests")
    try:
        with one_at_a_time(kind, wait):
            yield
    finally:
        _expensive_threads.release()


def at_low_priority(work: Callable[[], Result]) -> Result:
    """Let moves have the processor first. `work` must not use the database.

    It must release the GIL too, or it would hold that while it waits for the processor.
    """
    # A new thread, because an unprivileged one cannot raise its priority again.
    with ThreadPoolExecutor(1, initializer=_lower_priority) as pool:
        return pool.submit(work).result()


def _lower_priority() -> None:
    if sys.platform == "linux":  # elsewhere this would apply to the whole process
        with suppress(PermissionError):
            os.nice(_NICENESS)


def server_busy(limit: str) -> Problem:
    metrics.THROTTLED.labels(limit).inc()
    return Problem(Code.UNAVAILABLE, _("The server is busy. Try again."), retry_after=1)
