"""Whether the database suits this version of the service."""

import logging

from django.db import connection
from django.db.migrations.executor import MigrationExecutor

logger = logging.getLogger("kosynka")


def missing_migrations() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def warn_of_too_few_connections(needed: int) -> None:
    if connection.vendor != "postgresql":
        return
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT pg_backend_pid(), current_setting('max_connections')::int"
            " - current_setting('superuser_reserved_connections')::int"
        )
        process, allowed = cursor.fetchone()
    # A pooler shares its connections, so it needs no warning. It reports a made-up process id.
    if needed > allowed and process == connection.connection.info.backend_pid:
        logger.warning(
            "Workers × threads need %d database connections, and PostgreSQL's max_connections "
            "leaves %d. Under load some requests will get 503. Use fewer, raise it, or add "
            "PgBouncer.",
            *(needed, allowed),
        )
