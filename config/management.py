"""The commands that need Django. A wrong setting or a lost database is reported in one line."""

import os
import sys
from collections.abc import Callable

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, execute_from_command_line, get_commands
from django.db import DatabaseError, connection

_MIGRATING = {"demo", "import_sqlite", "migrate"}  # these migrate by themselves
_DJANGO_NEEDING_TABLES = {
    "clearsessions",
    "createsuperuser",
    "dumpdata",
    "loaddata",
    "remove_stale_contenttypes",
    "runserver",
}


def main(arguments: list[str]) -> int:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    try:
        if arguments[0] == "serve":  # it parses its own arguments, before Django starts
            return _serve(arguments[1:])
        django.setup()
        if not {"--help", "-h"} & set(arguments):
            _prepare_database(arguments[0])
        execute_from_command_line(["kosynka", *arguments])
    except ImproperlyConfigured as error:
        return _fail(2, *str(error).splitlines())
    except CommandError as error:
        return _fail(1, str(error))
    except DatabaseError as error:
        if "--traceback" in arguments:
            raise
        source = "DATABASE_URL" if connection.vendor == "postgresql" else "KOSYNKA_DATA_DIR"
        return _fail(1, f"cannot use the database ({source}): {' '.join(str(error).split())}")
    return 0


def _prepare_database(command: str) -> None:
    from kosynka.ops.database import require_migrations  # late: it needs the settings

    is_ours = get_commands().get(command, "").startswith(("games", "kosynka", "stats"))
    if command not in _MIGRATING and (is_ours or command in _DJANGO_NEEDING_TABLES):
        require_migrations(create=True)


def _serve(arguments: list[str]) -> int:
    if os.name != "posix":
        raise CommandError("the server needs Linux or macOS. On Windows, use WSL or Docker.")
    from kosynka.server import command

    return command.main(arguments, _load_solver)


def _load_solver(announce: Callable[[], None]) -> None:
    from games.solver.loading import load  # late: `serve --help` needs no Numba

    load(announce)


def _fail(status: int, *lines: str) -> int:
    for line in lines:
        print(f"kosynka: {line}", file=sys.stderr)
    return status
