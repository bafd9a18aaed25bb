"""The `kosynka` command: `serve`, `solve`, and every Django management command."""

import sys

from kosynka import __version__

HELP = """\
Kosynka: Klondike solitaire as a service.

usage: kosynka COMMAND [OPTIONS]

  serve               migrate the database, then serve the game and its API
  solve               say which deals can be won, and how
  demo                fill the database with made-up players and games

  createsuperuser     make an operator's account for the admin panel
  changepassword      change a player's password
  create_application  register an application, and print its key

  migrate             bring the database up to this version
  showmigrations      list the migrations, and which are applied
  cleanup             remove what is no longer needed; run it daily
  verify_games        replay every game's log against its stored board
  rebuild_stats       recount statistics and leaderboards from the games
  import_sqlite       copy a SQLite database into PostgreSQL
  check               check the settings
  dbshell             open the database's own command line

`kosynka COMMAND --help` lists a command's options, and `kosynka --version` prints the version.
Django's other commands work too: `kosynka help --commands` lists them.
"""


def main() -> int:
    arguments = sys.argv[1:]
    if arguments in ([], ["help"], ["--help"], ["-h"]):
        print(HELP, end="")
        return 0
    if arguments == ["version"] or "--version" in arguments:
        print(__version__)
        return 0
    if arguments in (["help", "serve"], ["help", "solve"]):
        arguments = [arguments[1], "--help"]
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
