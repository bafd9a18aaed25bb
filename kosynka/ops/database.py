"""Whether the database suits this version of the service."""

import logging
from collections import defaultdict
from typing import Any

from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from kosynka import sql

logger = logging.getLogger("kosynka")

# Each column's table, its name, and whether an INSERT must give it a value.
_COLUMNS = {
    "postgresql": """
        SELECT relname, attname, attnotnull AND NOT atthasdef AND attidentity = ''
        FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid
        WHERE relkind IN ('r', 'p') AND relnamespace <> 'pg_catalog'::regnamespace
            AND pg_table_is_visible(pg_class.oid) AND attnum > 0 AND NOT attisdropped""",
    "sqlite": """
        SELECT tables.name, columns.name, "notnull" AND dflt_value IS NULL
        FROM sqlite_master tables, pragma_table_info(tables.name) columns
        WHERE tables.type = 'table'""",
}


def require_migrations(*, create: bool = False) -> None:
    """Refuse a database that needs migrating. With `create`, an empty one gets its tables."""
    executor = MigrationExecutor(connection)
    if create and not executor.loader.applied_migrations:
        call_command("migrate", interactive=False, verbosity=0)
        logger.warning("Created a new database: %s", connection.settings_dict["NAME"])
    elif executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise CommandError("the database lacks migrations. Run `kosynka migrate` first.")


def schema_mismatch() -> str | None:
    """Why this code cannot use the tables, or None. A newer schema that only adds is fine."""
    found: dict[str, dict[str, bool]] = defaultdict(dict)
    for table, column, is_required in sql.run(_COLUMNS[connection.vendor]):
        found[table][column] = is_required
    for model in apps.get_models(include_auto_created=True):
        table = model._meta.db_table
        known = {str(field.column) for field in model._meta.concrete_fields}
        if missing := known - found[table].keys():
            return f"{table}.{min(missing)} is missing"
        if required := [name for name in found[table].keys() - known if found[table][name]]:
            return f"{table}.{min(required)} needs a value, and this version does not know it"
    return None


def warn_of_too_few_connections(needed: int) -> None:
    database: Any = connection
    if database.vendor != "postgresql":
        return
    [(allowed,)] = sql.run(
        "SELECT current_setting('max_connections')::int"
        " - current_setting('superuser_reserved_connections')::int"
    )
    if needed > allowed and not database.is_pooled:
        logger.warning(
            "Workers × threads need %d database connections, and PostgreSQL's max_connections "
            "leaves %d. Under load some requests will get 503. Use fewer, raise it, or add "
            "PgBouncer.",
            *(needed, allowed),
        )
