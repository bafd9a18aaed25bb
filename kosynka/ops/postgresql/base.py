import logging
import time
from contextlib import suppress
from itertools import count
from typing import Any, Self

import psycopg
from django.apps import apps
from django.conf import settings
from django.db import OperationalError, transaction
from django.db.backends.postgresql import base, schema

# The idle timeout ends a frozen copy's transaction, and so frees its locks. The lock timeout must
# be shorter, or each of that copy's waiting transactions would take the lock and hold it again.
_SET_TIMEOUTS = """
    SELECT set_config('lock_timeout', '3s', %(local)s),
        set_config('idle_in_transaction_session_timeout', '8s', %(local)s)"""


class DatabaseSchemaEditor(schema.DatabaseSchemaEditor):
    def __enter__(self) -> Self:
        super().__enter__()
        if self.atomic_migration and not self.collect_sql:
            self._lock_tables()
        return self

    def _lock_tables(self) -> None:
        """Take all the locks now, since taking them one by one would deadlock with requests.

        Each attempt gives up within PostgreSQL's `deadlock_timeout`, so no request is aborted.
        The players' table goes first: requests begin there, so they wait without holding locks.
        """
        tables = self.connection.introspection.django_table_names(only_existing=True)
        players = apps.get_model(settings.AUTH_USER_MODEL)._meta.db_table
        tables.sort(key=lambda table: table != players)
        for attempt in count() if tables else ():
            try:
                with transaction.atomic(self.connection.alias), self.connection.cursor() as cursor:
                    cursor.execute("SET LOCAL statement_timeout = '400ms'")
                    cursor.execute(f"LOCK TABLE {', '.join(map(self.quote_name, tables))}")
                    cursor.execute("SET LOCAL statement_timeout = 0")
                return
            except OperationalError as error:
                if not isinstance(error.__cause__, psycopg.errors.QueryCanceled):
                    raise
            if attempt == 5:
                logging.getLogger("kosynka").warning("Waiting for a backup or long query to end.")
            time.sleep(min(0.5 * (attempt + 1), 5))


class DatabaseWrapper(base.DatabaseWrapper):
    SchemaEditorClass = DatabaseSchemaEditor
    serves_requests = False  # set by `config.wsgi`; commands may wait and compute for longer
    is_pooled = False

    def init_connection_state(self) -> None:
        super().init_connection_state()
        with self.wrap_database_errors:
            # A pooler such as PgBouncer makes up the process id that it reports.
            (process,) = self.connection.execute("SELECT pg_backend_pid()").fetchone()
            self.is_pooled = process != self.connection.info.backend_pid
            if self.serves_requests and not self.is_pooled:
                self.connection.execute(_SET_TIMEOUTS, {"local": False})

    def set_autocommit(self, autocommit: bool, *args: Any, **kwargs: Any) -> None:
        super().set_autocommit(autocommit, *args, **kwargs)
        # Behind a pooler each transaction may get another session, so each sets its own timeouts.
        if self.serves_requests and self.is_pooled and not autocommit:
            try:
                with self.wrap_database_errors:
                    self.connection.execute(_SET_TIMEOUTS, {"local": True})
            except Exception:
                self.close()
                raise

    def is_usable(self) -> bool:
        """False for a primary that has been demoted, so that the next request finds the new one."""
        with suppress(psycopg.Error):
            if self.connection is not None:
                (read_only,) = self.connection.execute("SHOW transaction_read_only").fetchone()
                return bool(read_only == "off")
        return False
