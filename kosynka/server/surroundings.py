"""What the machine and the database allow, looked at before serving."""

import logging
import os
import resource
import signal
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.core.management import CommandError
from django.db import connection

logger = logging.getLogger("kosynka")

MOST_CONNECTIONS = 800  # for each worker
_LEAST_CONNECTIONS = 16


def connections_for(threads: int) -> int:
    """How many a worker can hold within the limit on open files, which is raised if it may be."""
    spare = 32 + 5 * threads  # a thread has the database's files, and one that it serves
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = MOST_CONNECTIONS + spare
    if soft == resource.RLIM_INFINITY or soft >= wanted:
        return MOST_CONNECTIONS
    with suppress(OSError, ValueError):
        raised = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (raised, hard))
        soft = raised
    if soft - spare < _LEAST_CONNECTIONS:
        raise CommandError(
            f"{soft} open files are too few for {threads} threads. Run `ulimit -n {wanted}` first."
        )
    if soft < wanted:
        logger.warning(
            "With %d open files, a worker holds %d connections. `ulimit -n %d` allows %d.",
            *(soft, soft - spare, wanted, MOST_CONNECTIONS),
        )
    return soft - spare


def check_database_connections(needed: int) -> None:
    if connection.vendor != "postgresql":
        return
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT pg_backend_pid(), current_setting('max_connections')::int"
            " - current_setting('superuser_reserved_connections')::int"
        )
        process, allowed = cursor.fetchone()
    # A pooler makes up the process id that it greets us with, and shares its connections out.
    if needed > allowed and process == connection.connection.info.backend_pid:
        logger.warning(
            "Workers × threads need %d database connections, and PostgreSQL's max_connections "
            "leaves %d. Under load some requests will get 503. Use fewer, raise it, or add "
            "PgBouncer.",
            *(needed, allowed),
        )


def hang_up_handler() -> Callable[[int, Any], None] | None:
    """Closing the terminal stops the server, unless under `nohup`.

    With no terminal there is none, and gunicorn takes SIGHUP as a call to renew its workers.
    """
    if signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
        return lambda *_: None
    try:
        os.close(os.open("/dev/tty", os.O_RDONLY))
    except OSError:
        return None
    return lambda *_: os.kill(os.getpid(), signal.SIGTERM)
