"""Signing up, logging in, and changing a password."""

from contextlib import suppress

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from kosynka.http.problems import Code, Problem
from kosynka.players import names, passwords, usernames
from kosynka.players.bans import refuse_banned
from kosynka.players.locking import lock_player
from kosynka.players.models import Player
from kosynka.players.tokens import issue_token, revoke_tokens


def create_guest() -> tuple[Player, str]:
    """A new guest and their token."""
    for _attempt in range(3):
        with suppress(IntegrityError), transaction.atomic():
            player = Player.objects.create_user(usernames.guest_name(), is_guest=True)
            return player, issue_token(player)
    raise RuntimeError("Three random guest names in a row were taken.")


def register(
    username: str, password: str, caller: Player | None = None, token: str | None = None
) -> tuple[Player, str]:
    """A new account and its token. A `caller` who is a guest becomes it, and keeps `token`."""
    passwords.validate_password(password, username, "password")
    # A refused sign-up counts against no limit, so it must not cost a hash either.
    names.check_name(caller if caller and caller.is_guest else Player(), username)
    hashed = passwords.hash_password(password, username)
    with names.claiming_a_name():
        guest = lock_player(caller) if caller else None
        if guest and guest.is_guest and token:
            names.take_name(guest, username)
            guest.password, guest.is_guest = hashed, False
            guest.save(update_fields=["username", "password", "is_guest"])
            return guest, token
        player = Player(password=hashed)
        names.take_name(player, username)
        player.save(force_insert=True)
        return player, issue_token(player)


def find_account(username: str, password: str) -> Player | None:
    """The account with this username and password, if there is one."""
    accounts = Player.objects.filter(application=None, username_key=usernames.key_of(username))
    if player := accounts.first():
        return player if passwords.is_password(player, password) else None
    passwords.hash_password(password, username)  # as slow as a real check
    return None


def log_in(account: Player | None) -> tuple[Player, str]:
    """Give what `find_account` found a token of this login's own."""
    if account:
        with transaction.atomic():
            locked = lock_player(account)
            # A password changed since the check must not leave a token behind.
            if locked.password == account.password:
                refuse_banned(locked)
                return locked, issue_token(locked)
    raise Problem(Code.BAD_CREDENTIALS, _("No account has that username and password."))


def set_password(player: Player, password: str, keep_token: str | None = None) -> None:
    """Change the password and revoke every token but `keep_token`."""
    names.refuse_external(player)
    passwords.validate_password(password, player.username, "new_password")
    hashed = passwords.hash_password(password, player.username)
    with transaction.atomic():
        player = lock_player(player)
        player.password, player.is_guest = hashed, False
        player.save(update_fields=["password", "is_guest"])
        revoke_tokens(player, keep_token)
