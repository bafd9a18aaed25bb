"""What a player, or an operator, does to an account. Passwords are hashed outside transactions."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.contrib.auth import hashers, password_validation
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from kosynka.http.problems import Code, Problem
from kosynka.players import signals, usernames
from kosynka.players.locking import lock_player
from kosynka.players.models import Player, Token


def create_guest() -> tuple[Player, str]:
    """A new guest and their token."""
    for _attempt in range(3):
        with suppress(IntegrityError), transaction.atomic():
            player = Player.objects.create_user(usernames.guest_name(), is_guest=True)
            return player, _issue_token(player)
    raise RuntimeError("Three random guest names in a row were taken.")


def register(
    username: str, password: str, caller: Player | None = None, token: str | None = None
) -> tuple[Player, str]:
    """A new account and its token. A `caller` who is a guest becomes it, and keeps `token`."""
    _validate(password, username, "password")
    # A refused sign-up counts against no limit, so it must not cost a hash either.
    namesakes = Player.objects.filter(username_key=usernames.key_of(username))
    if namesakes.exclude(pk__in=[caller.pk] if caller and caller.is_guest else []).exists():
        raise _name_taken()
    hashed = hashers.make_password(password)
    with _claiming_a_name():
        guest = lock_player(caller) if caller else None
        if guest and guest.is_guest and token:
            guest.username, guest.password, guest.is_guest = username, hashed, False
            guest.save(update_fields=["username", "password", "is_guest"])
            return guest, token
        player = Player.objects.create(username=username, password=hashed)
        return player, _issue_token(player)


def find_account(username: str, password: str) -> Player | None:
    """The account with this username and password, if there is one."""
    player = Player.objects.filter(username_key=usernames.key_of(username)).first()
    if player is None:
        hashers.make_password(password)  # as slow as a real check
    return player if player and player.check_password(password) else None


def log_in(account: Player | None) -> tuple[Player, str]:
    """Give what `find_account` found a token of this login's own."""
    if account:
        with transaction.atomic():
            locked = lock_player(account)
            # A password changed since the check must not leave a token behind.
            if locked.password == account.password:
                refuse_banned(locked)
                return locked, _issue_token(locked)
    raise Problem(Code.BAD_CREDENTIALS, _("No account has that username and password."))


def log_out(token: str) -> None:
    Token.objects.filter(digest=Token.digest_of(token)).delete()


def rename(player: Player, username: str) -> Player:
    with _claiming_a_name():
        player = lock_player(player)
        player.username = username
        player.save(update_fields=["username"])
    return player


def set_password(player: Player, password: str, keep_token: str | None = None) -> None:
    """Change the password and revoke every token but `keep_token`."""
    _validate(password, player.username, "new_password")
    hashed = hashers.make_password(password)
    with transaction.atomic():
        player = lock_player(player)
        player.password, player.is_guest = hashed, False
        player.save(update_fields=["password", "is_guest"])
        revoke_tokens(player, keep_token)


def revoke_tokens(player: Player, keep_token: str | None = None) -> int:
    """Sign the player out everywhere, or everywhere else. Returns how many tokens went."""
    return player.tokens.exclude(digest=Token.digest_of(keep_token or "")).delete()[0]


@transaction.atomic
def set_banned(player: Player, banned: bool, *, by_application: bool = False) -> bool:
    """Set or lift an operator's ban, or the application's own. Returns whether it changed."""
    player = lock_player(player)
    ban, was_banned = (
        "banned_by_application" if by_application else "banned_by_operator",
        player.is_banned,
    )
    changed: bool = getattr(player, ban) != banned
    setattr(player, ban, banned)
    player.is_banned = player.banned_by_operator or player.banned_by_application
    player.save(update_fields=[ban, "is_banned"])
    if player.is_banned != was_banned:
        signals.ban_changed.send(Player, player=player)
    return changed or player.is_banned != was_banned


@transaction.atomic
def delete_player(player: Player) -> None:
    """Remove the player with their tokens, games and standings."""
    lock_player(player).delete()


def refuse_banned(player: Player) -> None:
    if player.is_banned:
        raise Problem(Code.BANNED, _("An operator has banned this account."))


def _issue_token(player: Player) -> str:
    token = f"ksk_{secrets.token_urlsafe(32)}"
    Token.objects.create(digest=Token.digest_of(token), player=player)
    return token


def _validate(password: str, username: str, field: str) -> None:
    try:
        password_validation.validate_password(password, Player(username=username))
    except ValidationError as error:
        raise Problem.invalid({field: error.messages}) from None


def _name_taken() -> Problem:
    return Problem(Code.USERNAME_TAKEN, _("Another player has that name."))


@contextmanager
def _claiming_a_name() -> Iterator[None]:
    """A transaction in which the unique index decides who gets a contested name."""
    try:
        with transaction.atomic():
            yield
    except IntegrityError:
        raise _name_taken() from None
