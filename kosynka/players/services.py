"""Accounts and their tokens: signing up, logging in and out, and changing a password."""

import secrets
from contextlib import suppress
from datetime import datetime

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from kosynka.players import names, passwords, usernames
from kosynka.players.bans import refuse_banned
from kosynka.players.errors import BadCredentialsError
from kosynka.players.locking import lock_player
from kosynka.players.models import Player, Token

# The prefix tells a public player's token, an application's player's, and a key apart.
PUBLIC_PREFIX, EXTERNAL_PREFIX, KEY_PREFIX = "ksk_", "kse_", "ksa_"


def issue_token(player: Player, expires_at: datetime | None = None) -> str:
    """Give `expires_at` for an application's player. Public players' tokens never expire."""
    prefix = EXTERNAL_PREFIX if player.application_id else PUBLIC_PREFIX
    token = prefix + secrets.token_urlsafe(32)
    Token.objects.create(digest=Token.digest_of(token), player=player, expires_at=expires_at)
    return token


def revoke_token(token: str) -> None:
    Token.objects.filter(digest=Token.digest_of(token)).delete()


def revoke_tokens(player: Player, keep_token: str | None = None) -> int:
    """Revoke all the player's tokens but `keep_token`, and return how many were revoked."""
    return player.tokens.exclude(digest=Token.digest_of(keep_token or "")).delete()[0]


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
    # Check the name before hashing: a refused sign-up is not rate-limited, so it must be cheap.
    names.check_name(caller if caller and caller.is_guest else Player(), username)
    hashed = passwords.hash_password(password)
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
    passwords.hash_password(password)  # so that an unknown name takes as long
    return None


def log_in(account: Player | None) -> tuple[Player, str]:
    """Issue a new token for the result of `find_account`."""
    if account:
        with transaction.atomic():
            locked = lock_player(account)
            # A password changed since the check must not leave a token behind.
            if locked.password == account.password:
                refuse_banned(locked)
                return locked, issue_token(locked)
    raise BadCredentialsError(_("No account has that username and password."))


def set_password(
    player: Player, password: str, keep_token: str | None = None, *, is_reset: bool = False
) -> None:
    """Change the password, and revoke every token but `keep_token`. A reset lifts a lockout too."""
    names.refuse_external(player)
    passwords.validate_password(password, player.username, "new_password")
    hashed = passwords.hash_password(password)
    with transaction.atomic():
        store_password(lock_player(player), hashed, keep_token, is_reset=is_reset)


def store_password(
    locked: Player, hashed: str, keep_token: str | None = None, *, is_reset: bool = False
) -> None:
    locked.password, locked.is_guest = hashed, False
    if is_reset:
        locked.password_resets += 1
    locked.save(update_fields=["password", "is_guest", "password_resets"])
    revoke_tokens(locked, keep_token)
