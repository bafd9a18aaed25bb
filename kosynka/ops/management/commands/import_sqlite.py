"""Moving from SQLite to PostgreSQL.

Django's `dumpdata` cuts times to the millisecond, and `loaddata` saves one row at a time. Here
the rows stream from one database to the other as they are stored.
"""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

import psycopg
from django.apps import apps
from django.contrib.auth import get_user_model
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.core.management.color import no_style
from django.db import DatabaseError, connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from tqdm import tqdm

quoted = connection.ops.quote_name

# These have rows even in a database where nobody has played.
_OVERWRITABLE = {
    "auth.Permission",
    "contenttypes.ContentType",
    "sessions.Session",
    "limits.Counter",
    "ops.LastCleanup",
}


class Command(BaseCommand):
    help = (
        "Copy everything in a SQLite file into the PostgreSQL database of DATABASE_URL, which "
        "must be empty. Copies all or nothing, and does not change the file."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="kosynka.sqlite3, or a backup of it")

    def handle(self, *args: Any, file: Path, verbosity: int, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the PostgreSQL database to copy into.")
        if not file.is_file():
            raise CommandError(f"There is no file {file}.")
        try:
            with closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True)) as source:
                source.execute("BEGIN")  # every table as of one moment
                _check_version(source)
                call_command("migrate", interactive=False, verbosity=0)
                rows = _copy_everything(source, quiet=not verbosity)
        except sqlite3.Error as error:
            raise CommandError(f"Cannot read {file} as a Kosynka database: {error}.") from None
        except (DatabaseError, psycopg.Error) as error:
            raise CommandError(f"Nothing was copied. PostgreSQL says: {error}") from None
        if verbosity:
            players = get_user_model()._default_manager.count()
            self.stdout.write(f"Copied {rows:,} rows. Players: {players:,}.")


def _check_version(source: sqlite3.Connection) -> None:
    applied = set(source.execute("SELECT app, name FROM django_migrations"))
    known = set(MigrationLoader(None).disk_migrations)
    if applied - known:
        raise CommandError("The file is from a newer Kosynka. Upgrade this one first.")
    if known - applied:
        raise CommandError(
            "The file is from an older Kosynka. Run `kosynka migrate` on it first, "
            "with DATABASE_URL unset."
        )


@transaction.atomic
def _copy_everything(source: sqlite3.Connection, *, quiet: bool) -> int:
    models = [
        model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    ]
    tables = [quoted(model._meta.db_table) for model in models]
    total: int = sum(
        source.execute(f"SELECT count(*) FROM {name}").fetchone()[0] for name in tables
    )
    with connection.cursor() as cursor:
        cursor.execute(f"LOCK {', '.join(tables)}")
        _check_is_empty(models)
        # Migrating made permissions and content types, perhaps under other ids than the file's.
        cursor.execute(f"TRUNCATE {', '.join(tables)}")
        with tqdm(total=total, desc="Rows", unit_scale=True, disable=quiet or None) as progress:
            for model in models:
                _copy_table(source, model, progress)
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
        cursor.execute(f"ANALYZE {', '.join(tables)}")
    return total


def _check_is_empty(models: list[type[Model]]) -> None:
    """Any data counts, even an application with no players. Players are reported first."""
    for model in sorted(models, key=lambda model: model is not get_user_model()):
        if model._meta.label not in _OVERWRITABLE and model._base_manager.exists():
            raise CommandError(
                f"The PostgreSQL database already has {model._meta.verbose_name_plural}. "
                "Use an empty one."
            )


def _copy_table(source: sqlite3.Connection, model: type[Model], progress: "tqdm[Any]") -> None:
    # PostgreSQL reads SQLite's forms as they are: 0 and 1, bare hex for a UUID, times in UTC.
    table = quoted(model._meta.db_table)
    columns = ", ".join(quoted(str(field.column)) for field in model._meta.concrete_fields)
    rows = source.execute(f"SELECT {columns} FROM {table}")
    with connection.cursor() as cursor, cursor.copy(f"COPY {table} ({columns}) FROM STDIN") as copy:
        for row in rows:
            copy.write_row(row)
            progress.update()
