"""Long searches take turns, and give way to moves."""

import os
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from threading import BoundedSemaphore
from typing import TypeVar

from games.services.errors import BusyError

Found = TypeVar("Found")

# In each process one search runs, and one more may wait a moment for it, as most take
# milliseconds. The other threads stay free for moves.
_running, _admitted = BoundedSemaphore(1), BoundedSemaphore(2)
_WAIT_SECONDS = 1
_NICENESS = 15


def aside(search: Callable[[], Found]) -> Found:
    """Run `search` at a low priority. It must not use the database."""
    # A thread of its own, since one that has given way cannot take its priority back.
    with ThreadPoolExecutor(1, initializer=_give_way) as thread:
        return thread.submit(search).result()


def _give_way() -> None:
    """Let moves have the processor first. Only on Linux does this apply to a single thread."""
    if sys.platform == "linux":
        with suppress(PermissionError):
            os.nice(_NICENESS)


@contextmanager
def solver_slot() -> Iterator[None]:
    """Raises `BusyError` when this process has enough searches already."""
    with _holding(_admitted, 0), _holding(_running, _WAIT_SECONDS):
        yield


@contextmanager
def _holding(slots: BoundedSemaphore, wait: float) -> Iterator[None]:
    if not slots.acquire(timeout=wait):
        raise BusyError
    try:
        yield
    finally:
        slots.release()
