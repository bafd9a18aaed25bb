"""The `kosynka` command: `serve`, `solve`, and every Django management command."""

import os
import sys
from importlib import import_module

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

# These parse their own arguments, before Django starts: `solve` needs no settings or database.
OWN_COMMANDS = {"serve": "config.serve"}

USAGE = """\
Kosynka: Klondike solitaire as a service.

    kosynka serve      migrate, then serve the API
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
        print(f"kosynka: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
