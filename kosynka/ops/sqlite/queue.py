"""The queue for SQLite's one write lock.

SQLite's own writers sleep for up to 100 ms between tries, so the lock lies idle and new writers
overtake waiting ones. Here the threads of a process wait in order, and the first of them waits
for other processes on a file lock.
"""

import fcntl
import os
import stat
import threading
import time
from collections import deque
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path

# Two bytes of the file, locked separately. The next process holds the second while it waits for
# the first, so the process that has just written cannot overtake it.
_LOCK, _NEXT = 0, 1


class WriteQueue:
    """One for each database and process: closing a second would drop the first one's locks."""

    def __init__(self, database: Path) -> None:
        _make_private(database)
        self._file = open_lock(database, ".queue")
        self._reset()
        os.register_at_fork(after_in_child=self._reset)

    def _reset(self) -> None:
        self._guard = threading.Lock()
        self._turns: deque[threading.Event] = deque()  # the first is the one that may write

    def acquire(self, seconds: float) -> bool:
        """Whether the lock was taken in time. A timeout or Ctrl+C leaves the queue in order."""
        deadline, turn = time.monotonic() + seconds, threading.Event()
        with self._guard:
            self._turns.append(turn)
            self._turns[0].set()
        try:
            if turn.wait(seconds):
                self._lock_file(fcntl.LOCK_NB)
                return True
        except (BlockingIOError, PermissionError):  # another process has the lock
            return self._wait_for_file(deadline - time.monotonic())
        except BaseException:
            self._leave(turn)
            raise
        self._leave(turn)
        return False

    def release(self) -> None:
        self._leave(self._turns[0])

    def _leave(self, turn: threading.Event) -> None:
        if turn.is_set():
            fcntl.lockf(self._file, fcntl.LOCK_UN, 1, _LOCK)
        with self._guard:
            self._turns.remove(turn)
            if self._turns:
                self._turns[0].set()

    def _lock_file(self, flags: int = 0) -> None:
        fcntl.lockf(self._file, fcntl.LOCK_EX | flags, 1, _NEXT)
        try:
            fcntl.lockf(self._file, fcntl.LOCK_EX | flags, 1, _LOCK)
        finally:
            fcntl.lockf(self._file, fcntl.LOCK_UN, 1, _NEXT)

    def _wait_for_file(self, seconds: float) -> bool:
        """A file lock has no timeout, so another thread waits for it."""
        locked: Future[bool] = Future()

        def wait() -> None:
            try:
                self._lock_file()
            finally:  # should that fail, SQLite's own lock still keeps writers apart
                locked.set_result(True)

        threading.Thread(target=wait, daemon=True).start()
        try:
            return locked.result(seconds)
        except BaseException as error:
            locked.add_done_callback(lambda _: self.release())  # nobody wants the lock any more
            if isinstance(error, TimeoutError):
                return False
            raise


_queues: dict[Path, WriteQueue] = {}
_queues_guard = threading.Lock()


def queue_for(database: Path) -> WriteQueue:
    with _queues_guard:
        if database not in _queues:
            _queues[database] = WriteQueue(database)
        return _queues[database]


def _make_private(database: Path) -> None:
    """The files hold password hashes and hidden cards. SQLite copies this mode to new ones."""
    files = [database.with_name(database.name + suffix) for suffix in ("", "-wal", "-shm")]
    for path in (database.parent, *files):
        if path.exists() and not os.access(path, os.W_OK):
            raise PermissionError(f"{path} is read-only for this user")
    with suppress(FileExistsError):
        database.touch(0o600, exist_ok=False)
    for path in files:
        # Access for a group alone is an operator's choice. Only the owner can change a mode.
        with suppress(FileNotFoundError, PermissionError):
            if path.stat().st_mode & stat.S_IRWXO:
                path.chmod(0o600)


def open_lock(database: Path, suffix: str) -> int:
    """A file beside the database, with its mode and owner, even if root's cron job makes it."""
    like = database.stat()
    descriptor = os.open(f"{database}{suffix}", os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW, 0o600)
    with suppress(PermissionError):
        os.fchmod(descriptor, stat.S_IMODE(like.st_mode))
        os.fchown(descriptor, like.st_uid, like.st_gid)
    return descriptor
