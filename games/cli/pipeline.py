"""Working on a stream in several threads, with the results in order."""

import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from queue import Queue, SimpleQueue
from threading import Thread
from typing import TypeVar

if sys.platform == "linux":
    import resource

Item = TypeVar("Item")
Result = TypeVar("Result")

_AHEAD = 256  # for each thread: enough that one hard deal does not leave the others idle
# Waking for every result would have the threads fight over the GIL.
_GATHERING_SECONDS = 0.02
# The address space that a thread needs: its stack, heap and search, and a share of the libraries.
_BYTES_A_THREAD = 512 << 20


def in_order(work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[list[Result]]:
    """`map`, on every core where `work` releases the GIL, and never far ahead of the caller.

    Results come in batches of those that are ready, even while `items` waits for its input. The
    threads are daemons, unlike an executor's, so that an error ends the program without waiting.
    """
    threads = _thread_count()
    # A box is a queue for one item's result or error. A `Future` would cost ten times as much.
    tasks: SimpleQueue[tuple[Item, SimpleQueue[Result | BaseException]] | None] = SimpleQueue()
    boxes: Queue[SimpleQueue[Result | BaseException] | None] = Queue(_AHEAD * threads)

    def read() -> None:
        box: SimpleQueue[Result | BaseException]
        try:
            for number, item in enumerate(items):
                if number < threads:
                    Thread(target=work_on_tasks, daemon=True).start()
                boxes.put(box := SimpleQueue())
                tasks.put((item, box))
        except BaseException as error:
            boxes.put(box := SimpleQueue())
            box.put(error)
        boxes.put(None)
        for _ in range(threads):
            tasks.put(None)

    def work_on_tasks() -> None:
        for item, box in iter(tasks.get, None):
            try:
                box.put(work(item))
            except BaseException as error:
                box.put(error)

    Thread(target=read, daemon=True).start()
    ready: list[Result] = []
    for box in iter(boxes.get, None):
        if box.empty():
            if ready:
                yield ready
                ready = []
            time.sleep(_GATHERING_SECONDS)
        if isinstance(result := box.get(), BaseException):
            yield ready
            raise result
        ready.append(result)
        if boxes.empty() or len(ready) == _AHEAD:
            yield ready
            ready = []
    if ready:
        yield ready


def _thread_count() -> int:
    """One for each core that this process may use, or as many as `ulimit -v` has room for."""
    if sys.platform != "linux":
        return os.cpu_count() or 1
    cores, limit = len(os.sched_getaffinity(0)), resource.getrlimit(resource.RLIMIT_AS)[0]
    if limit == resource.RLIM_INFINITY:
        return cores
    return max(1, min(cores, limit // _BYTES_A_THREAD))
