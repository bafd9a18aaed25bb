"""The queue for SQLite's one write lock.

SQLite's own writers sleep for up to 100 ms between tries, so the lock lies idle, and one that has
waited long loses to each newcomer. Here a process's threads wait in order, and its first thread
waits for the other processes on a file lock.
"""

import fcntl
import os
import threading
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path

from kosynka.ops.sqlite import files

# Two bytes of the file. The next process holds the turnstile while it waits, so the one that has
# just written cannot take the lock again before it.
_LOCK, _TURNSTILE = 0, 1


class WriteQueue:
    """One for each database and process: closing a second would drop the first one's locks."""

    def __init__(self, database: Path) -> None:
        files.prepare(database)
        self._file = files.open_lock(database, ".queue")
        self._reset()
        os.register_at_fork(after_in_child=self._reset)

    def _reset(self) -> None:
        self._guard = threading.Lock()
        self._turns: deque[threading.Event] = deque()  # the first is the one that may write

    def acquire(self, seconds: float) -> bool:
        deadline, turn = time.monotonic() + seconds, threading.Event()
        with self._guard:
            self._turns.append(turn)
            if len(self._turns) == 1:
                turn.set()
        if not self._await(turn, deadline, lambda: self._turns.remove(turn), self._pass_on):
            return False
        try:
            self._lock_file(fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            return self._wait_for_file(deadline)
        except BaseException:
            self.release()
            raise
        return True

    def release(self) -> None:
        fcntl.lockf(self._file, fcntl.LOCK_UN, 1, _LOCK)
        self._pass_on()

    def _pass_on(self) -> None:
        with self._guard:
            self._turns.popleft()
            if self._turns:
                self._turns[0].set()

    def _lock_file(self, flags: int = 0) -> None:
        fcntl.lockf(self._file, fcntl.LOCK_EX | flags, 1, _TURNSTILE)
        try:
            fcntl.lockf(self._file, fcntl.LOCK_EX | flags, 1, _LOCK)
        finally:
            fcntl.lockf(self._file, fcntl.LOCK_UN, 1, _TURNSTILE)

    def _wait_for_file(self, deadline: float) -> bool:
        """A file lock has no timeout, so another thread waits for it."""
        locked, given_up = threading.Event(), threading.Event()

        def wait() -> None:
            try:
                self._lock_file()
            finally:  # should that fail, SQLite's own lock still keeps writers apart
                with self._guard:
                    locked.set()
                if given_up.is_set():
                    self.release()

        threading.Thread(target=wait, daemon=True).start()
        return self._await(locked, deadline, given_up.set, self.release)

    def _await(
        self,
        event: threading.Event,
        deadline: float,
        withdraw: Callable[[], None],
        give_back: Callable[[], None],
    ) -> bool:
        """Whether `event` came in time. Neither a timeout nor Ctrl+C leaves a turn behind."""
        has_come = False
        try:
            has_come = event.wait(deadline - time.monotonic())
        finally:
            if not has_come:
                with self._guard:
                    if not (has_come_late := event.is_set()):
                        withdraw()
                if has_come_late:
                    give_back()
        return has_come


_queues: dict[Path, WriteQueue] = {}
_making = threading.Lock()


def queue_for(database: Path) -> WriteQueue:
    with _making:
        if database not in _queues:
            _queues[database] = WriteQueue(database)
        return _queues[database]
