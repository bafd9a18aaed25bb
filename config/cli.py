"""The `kosynka` command: `serve`, `solve`, and every Django management command."""

import sys


def main() -> int:
    arguments = sys.argv[1:] or ["help"]
    try:
        # Imported late: `solve` needs no settings or database, and starts sooner without Django.
        if arguments[0] == "solve":
            from games.cli import command

            return command.main(arguments[1:])
        from config import management

        return management.main(arguments)
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
