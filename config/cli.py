"""The `kosynka` command: `serve`, `solve`, and every Django management command."""

import os
import sys
from importlib import import_module

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, execute_from_command_line
from django.db import DatabaseError, connection

# These parse their own arguments, before Django starts: `solve` needs no settings or database.
OWN_COMMANDS = {"serve": "config.serve", "solve": "config.solve.command"}

USAGE = """\
Kosynka: Klondike solitaire as a service.

    kosynka serve      migrate, then serve the API
    kosynka solve      say which deals can be won, and how
    kosynka COMMAND    any command below; add --help for its options
"""


def main() -> int:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    arguments = sys.argv[1:] or ["help"]
    try:
        if arguments[0] in OWN_COMMANDS:
            status: int = import_module(OWN_COMMANDS[arguments[0]]).main(arguments[1:])
            return status
        django.setup()
        if arguments in (["help"], ["--help"], ["-h"]):
            print(USAGE, end="")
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
    except KeyboardInterrupt:
        return 130
    return 0


def _fail(status: int, *lines: str) -> int:
    for line in lines:
        print(f"kosynka: {line}", file=sys.stderr)
    return status


if __name__ == "__main__":
    sys.exit(main())
