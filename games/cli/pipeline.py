"""Working on a stream in several threads, with the results in order."""

import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from queue import Queue, SimpleQueue
from threading import Thread
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_AHEAD = 256  # for each thread: enough that one hard deal does not leave the others idle
# Waking for every result would have the threads fight over the GIL.
_GATHERING_SECONDS = 0.02


def in_order(work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[list[Result]]:
    """`map`, on every core where `work` releases the GIL, and never far ahead of the caller.

    Results come in batches of those that are ready, even while `items` waits for its input. The
    threads are daemons, unlike an executor's, so that an error ends the program without waiting.
    """
    threads = _cores()
    tasks = SimpleQueue[tuple[Item, Future[Result]] | None]()
    results = Queue[Future[Result] | None](_AHEAD * threads)

    def read() -> None:
        try:
            for number, item in enumerate(items):
                if number < threads:
                    Thread(target=serve, daemon=True).start()
                results.put(result := Future[Result]())
                tasks.put((item, result))
        except BaseException as error:
            results.put(failure := Future[Result]())
            failure.set_exception(error)
        results.put(None)
        for _ in range(threads):
            tasks.put(None)

    def serve() -> None:
        for item, result in iter(tasks.get, None):
            try:
                result.set_result(work(item))
            except BaseException as error:
                result.set_exception(error)

    Thread(target=read, daemon=True).start()
    ready: list[Result] = []
    for result in iter(results.get, None):
        if ready and (not result.done() or result.exception()):
            yield ready
            ready = []
        if not result.done():
            time.sleep(_GATHERING_SECONDS)
        ready.append(result.result())
        if results.empty() or len(ready) == _AHEAD:
            yield ready
            ready = []
    if ready:
        yield ready


def _cores() -> int:
    """Those that this process may use, where the system can tell."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
