"""The bound on heavy requests in each process, which leaves threads and processor for moves."""

import os
import sys
import threading
import time
from collections import Counter, deque
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import TypeVar
from weakref import WeakValueDictionary

from django.utils.translation import gettext as _

from kosynka.http import metrics
from kosynka.http.problems import Code, Problem

Result = TypeVar("Result")

WAIT_SECONDS = 10
_THREADS_FOR_MOVES = 2
_PLACES_FOR_NEWCOMERS = 2
_NICENESS = 10


class _Queue:
    """First come, first served. With a semaphore, whoever wakes first would be."""

    def __init__(self) -> None:
        self._tickets: deque[object] = deque()
        self._moved = threading.Condition()

    @contextmanager
    def turn(self, deadline: float) -> Iterator[None]:
        ticket, seconds = object(), deadline - time.monotonic()
        try:
            with self._moved:
                self._tickets.append(ticket)
                if not self._moved.wait_for(lambda: self._tickets[0] is ticket, seconds):
                    raise _busy()
            yield
        finally:
            with self._moved:
                self._tickets.remove(ticket)
                self._moved.notify_all()


class Gate:
    """One request runs in each lane. Others wait, but each holds a thread, so places are few.

    Nobody can crowd the rest out: a caller's requests queue behind each other before they queue
    for the lane, and the last places are kept for callers who have none.
    """

    def __init__(self, threads: int = 8) -> None:
        self.threads = threads  # the server's, in this process
        self._inside: Counter[Hashable] = Counter()
        self._queues: WeakValueDictionary[Hashable, _Queue] = WeakValueDictionary()
        self._lock = threading.Lock()

    @contextmanager
    def __call__(
        self, who: Hashable, lane: Hashable = "", wait: float = WAIT_SECONDS
    ) -> Iterator[None]:
        """Run the block in its turn, or raise a 503. Enter it outside any transaction."""
        self._enter(who)
        try:
            with self.briefly(who, lane, wait):
                yield
        finally:
            self._leave(who)

    @contextmanager
    def briefly(self, who: Hashable, lane: Hashable, wait: float = WAIT_SECONDS) -> Iterator[None]:
        """Queue without a place, for work of a few milliseconds: a crowd of it soon drains."""
        deadline = time.monotonic() + wait
        with self._lock:
            own, shared = [self._queues.setdefault(key, _Queue()) for key in ((lane, who), (lane,))]
        with own.turn(deadline), shared.turn(deadline):
            yield

    def _enter(self, who: Hashable) -> None:
        with self._lock:
            kept = _THREADS_FOR_MOVES + (_PLACES_FOR_NEWCOMERS if who in self._inside else 0)
            if self._inside.total() >= max(1, self.threads - kept):
                raise _busy()
            self._inside[who] += 1

    def _leave(self, who: Hashable) -> None:
        with self._lock:
            self._inside -= Counter([who])


heavy = Gate()


def at_low_priority(work: Callable[[], Result]) -> Result:
    """Let moves have the processor first. `work` must not use the database.

    It is for work that releases the GIL: Python code would keep that while it waits its turn.
    """
    # A thread of its own, since one that has given way cannot take its priority back.
    with ThreadPoolExecutor(1, initializer=_give_way) as aside:
        return aside.submit(work).result()


def _give_way() -> None:
    if sys.platform == "linux":  # elsewhere this would apply to the whole process
        with suppress(PermissionError):
            os.nice(_NICENESS)


def _busy() -> Problem:
    metrics.THROTTLED.labels("heavy_requests").inc()
    return Problem(Code.UNAVAILABLE, _("The server is busy. Try again."), retry_after=1)
