"""Every write holds the write queue's lock, from its first statement to the end of its commit.

Checkpoints run inside a commit, so none overlaps another connection's write. That is the race
behind the WAL-reset bug of SQLite 3.7.0 to 3.51.2.
"""

import re
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from django.db.backends.sqlite3 import base, features

from kosynka.ops.sqlite.queue import WriteQueue, queue_for

_WRITE = re.compile(
    r"\s*(INSERT|UPDATE|DELETE|REPLACE|CREATE|ALTER|DROP|ANALYZE|VACUUM|REINDEX"
    r"|BEGIN\s+(IMMEDIATE|EXCLUSIVE)|WITH\b.*\b(INSERT|UPDATE|DELETE))\b",
    re.IGNORECASE | re.DOTALL,
)
_NOTICEABLE_SECONDS = 0.5


class Connection(sqlite3.Connection):
    queue: WriteQueue | None = None  # none for a database in memory
    has_lock = is_timeout_reduced = False

    def __init__(self, database: str, timeout: float = 5, **options: Any) -> None:
        super().__init__(database, timeout=timeout, **options)
        self.timeout = timeout

    def lock_for_writing(self) -> None:
        if self.queue is None or self.has_lock:
            return
        began = time.monotonic()
        if not self.queue.acquire(self.timeout):
            raise sqlite3.OperationalError("database is locked")
        self.has_lock = True
        # Another program may hold SQLite's own lock. The timeout is for both waits together.
        waited = time.monotonic() - began
        if self.is_timeout_reduced or waited > _NOTICEABLE_SECONDS:
            self.is_timeout_reduced = waited > _NOTICEABLE_SECONDS
            self.execute(f"PRAGMA busy_timeout = {int((self.timeout - waited) * 1000)}")

    def unlock(self) -> None:
        if self.queue and self.has_lock:
            self.has_lock = False
            self.queue.release()

    def commit(self) -> None:
        try:
            super().commit()
        finally:
            if not self.in_transaction:
                self.unlock()

    def rollback(self) -> None:
        try:
            super().rollback()
        finally:
            self.unlock()

    def close(self) -> None:
        try:
            super().close()
        finally:
            self.unlock()

    def __del__(self) -> None:
        with suppress(sqlite3.Error):
            self.close()


class Cursor(base.SQLiteCursorWrapper):
    connection: Connection
    _returned: Iterator[Any] | None = None

    def execute(self, query: str, params: Any = None) -> Any:
        return self._run(super().execute, query, params)

    def executemany(self, query: str, param_list: Any) -> Any:
        return self._run(super().executemany, query, param_list)

    def _run(self, execute: Callable[[str, Any], Any], query: str, params: Any) -> "Cursor":
        connection, self._returned = self.connection, None
        try:
            if not connection.has_lock and _WRITE.match(query):
                connection.lock_for_writing()
            execute(query, params)
            if connection.has_lock and not connection.in_transaction:
                # Outside a transaction, a write with RETURNING commits when its last row is read.
                self._returned = iter(super().fetchall())
        except sqlite3.OperationalError as error:
            # Python raises the same class for bad SQL as for a busy database, which gets a 503.
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_ERROR:
                raise sqlite3.ProgrammingError(*error.args) from error
            raise
        finally:
            if connection.has_lock and not connection.in_transaction:
                connection.unlock()
        return self

    def fetchone(self) -> Any:
        return super().fetchone() if self._returned is None else next(self._returned, None)

    def fetchmany(self, size: int | None = 1) -> list[Any]:
        if self._returned is None:
            return super().fetchmany(size)
        return list(islice(self._returned, size))

    def fetchall(self) -> list[Any]:
        return super().fetchall() if self._returned is None else list(self._returned)

    def __iter__(self) -> Any:
        return self if self._returned is None else self._returned


class DatabaseFeatures(features.DatabaseFeatures):
    minimum_database_version = (3, 35)  # for RETURNING


class DatabaseWrapper(base.DatabaseWrapper):
    features_class = DatabaseFeatures

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        queue = None
        if not self.is_in_memory_db():
            try:
                queue = queue_for(Path(self.settings_dict["NAME"]))
            except OSError as error:
                raise sqlite3.OperationalError(str(error)) from error
        connection = super().get_new_connection(conn_params | {"factory": Connection})
        connection.queue = queue
        return connection

    def create_cursor(self, name: str | None = None) -> Any:
        return self.connection.cursor(factory=Cursor)
