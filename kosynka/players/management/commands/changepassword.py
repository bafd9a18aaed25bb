"""Replaces Django's command, which leaves tokens valid and overwrites the row's other fields."""

import getpass
from typing import Any

from django.contrib.auth.management.commands import changepassword
from django.core.management import CommandError

from kosynka.errors import InvalidError, ServiceError
from kosynka.players import services, usernames
from kosynka.players.models import Player

_TRIES = 3


class Command(changepassword.Command):
    help = "Change a player's password, revoke all their tokens, and lift a lockout."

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
                services.set_password(player, password, is_reset=True)
            except InvalidError as error:
                self.stderr.write("\n".join(error.messages))
            except ServiceError as error:
                raise CommandError(str(error)) from None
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
