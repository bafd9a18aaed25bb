"""Django's `migrate` under a lock, so that several copies of the service may start at once.

Both kinds of lock end with their process, so a killed migration blocks nobody.
"""

import fcntl
import logging
import os
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from itertools import count
from pathlib import Path
from typing import Any

from django.core.management.commands import migrate
from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper

from kosynka.ops.sqlite.queue import open_lock

ADVISORY_LOCK = int.from_bytes(b"kosynka")


class Command(migrate.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        database: Any = connections[options["database"]]
        database.ensure_connection()
        if database.vendor == "postgresql":
            lock: Any = _advisory_lock(database)
        else:
            lock = nullcontext() if database.is_in_memory_db() else _file_lock(database)
        with lock:
            super().handle(*args, **options)


@contextmanager
def _advisory_lock(database: BaseDatabaseWrapper) -> Iterator[None]:
    """Held by a transaction on a second connection, since PgBouncer keeps no session."""
    with closing(database.copy()) as holder:
        holder.set_autocommit(False)
        with holder.cursor() as cursor:
            # Not a blocking call: waiting copies would use up the pool that the migration needs.
            for attempt in count():
                cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [ADVISORY_LOCK])
                if cursor.fetchone()[0]:
                    break
                holder.rollback()
                if attempt == 25:
                    logging.getLogger("kosynka").warning("Waiting for another `migrate` to end.")
                time.sleep(0.2)
            cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
            if holder.get_database_version() >= (17,):
                cursor.execute("SET LOCAL transaction_timeout = 0")
        yield
        holder.rollback()


@contextmanager
def _file_lock(database: BaseDatabaseWrapper) -> Iterator[None]:
    with os.fdopen(open_lock(Path(database.settings_dict["NAME"]), ".lock")) as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield
