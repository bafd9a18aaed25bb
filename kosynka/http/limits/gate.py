"""The bound on heavy requests in each process, which leaves threads and processor for moves."""

import os
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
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


class Gate:
    """One request runs in each lane. Others wait, but each holds a thread, so places are few.

    Nobody can crowd the rest out: a caller's requests queue behind each other before they queue
    for the lane, and the last places are kept for callers who have none.
    """

    def __init__(self, threads: int = 8) -> None:
        self.threads = threads  # the server's, in this process
        self._inside: Counter[Hashable] = Counter()
        self._turns: WeakValueDictionary[Hashable, threading.Semaphore] = WeakValueDictionary()
        self._lock = threading.Lock()

    @contextmanager
    def __call__(
        self, who: Hashable, lane: Hashable = "", wait: float = WAIT_SECONDS
    ) -> Iterator[None]:
        """Run the block in its turn, or raise a 503. Enter it outside any transaction."""
        deadline = time.monotonic() + wait
        with ExitStack() as leaving:
            turns = self._enter(who, lane)
            leaving.callback(self._leave, who)
            for turn in turns:
                if not turn.acquire(timeout=max(0, deadline - time.monotonic())):
                    raise _busy()
                leaving.callback(turn.release)
            yield

    def _enter(self, who: Hashable, lane: Hashable) -> list[threading.Semaphore]:
        with self._lock:
            kept = _THREADS_FOR_MOVES + (_PLACES_FOR_NEWCOMERS if who in self._inside else 0)
            if self._inside.total() >= max(1, self.threads - kept):
                raise _busy()
            self._inside[who] += 1
            return [
                self._turns.setdefault(key, threading.Semaphore()) for key in ((lane, who), (lane,))
            ]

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
