"""In place of Django's command, which leaves tokens valid and saves a row read minutes before."""

import getpass
from typing import Any

from django.contrib.auth.management.commands import changepassword
from django.core.management import CommandError

from kosynka.http.problems import Code, Problem
from kosynka.players import services, usernames
from kosynka.players.models import Player

_TRIES = 3


class Command(changepassword.Command):
    help = "Change a player's password, and revoke all their tokens."

    def handle(self, *args: Any, **options: Any) -> str:
        username = options["username"] or getpass.getuser()
        player = Player.objects.filter(username_key=usernames.key_of(username)).first()
        if player is None:
            raise CommandError(f"user '{username}' does not exist")
        if player.application_id:
            raise CommandError(f"'{username}' is an application's player, and has no password.")
        self.stdout.write(f"Changing password for user '{player}'")
        for _attempt in range(_TRIES):
            password = _ask("Password: ")
            if password != _ask("Password (again): "):
                self.stdout.write("Passwords do not match. Please try again.")
                continue
            try:
                services.set_password(player, password)
            except Problem as problem:
                if problem.code is not Code.INVALID:
                    raise CommandError(str(problem.detail)) from None
                self.stderr.write("\n".join(problem.extra["errors"]["new_password"]))
            else:
                return f"Password changed successfully for user '{player}'. All tokens are revoked."
        raise CommandError(f"Aborting password change for user '{player}' after {_TRIES} attempts")


def _ask(prompt: str) -> str:
    try:
        password = getpass.getpass(prompt=prompt)
    except EOFError:
        password = ""
    if not password:
        raise CommandError("aborted")
    return password
