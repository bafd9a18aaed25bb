"""Hashing takes as long as eighty moves, so it is queued, outside any transaction."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from django.contrib.auth import hashers, password_validation
from django.core.exceptions import ValidationError

from kosynka.errors import InvalidError
from kosynka.http.limits.concurrency import at_low_priority, expensive
from kosynka.players import usernames
from kosynka.players.models import Player

Result = TypeVar("Result")


def validate_password(password: str, username: str, field: str) -> None:
    try:
        password_validation.validate_password(password, Player(username=username))
    except ValidationError as error:
        raise InvalidError(field, *error.messages) from None


def hash_password(password: str) -> str:
    return _hashing(partial(hashers.make_password, password))


def is_password(player: Player, password: str) -> bool:
    verify = partial(hashers.verify_password, password, player.password)
    is_right, is_outdated = _hashing(verify)
    if is_right and is_outdated:
        stronger = hash_password(password)
        if Player.objects.filter(pk=player.pk, password=player.password).update(password=stronger):
            player.password = stronger
        else:  # it changed meanwhile, perhaps only because another login upgraded the hash
            latest = Player.objects.filter(pk=player.pk).values_list("password", flat=True).first()
            player.password = latest or ""
            return is_password(player, password)
    return is_right


def throttle_key(username: str) -> str:
    """The key under which attempts at this account's password are counted.

    The counters are kept for each network, under hashed keys, so they cannot be found and
    cleared. A password reset lifts a lockout by changing this key instead.
    """
    key = usernames.key_of(username)
    resets = Player.objects.filter(username_key=key).values_list("password_resets", flat=True)
    return f"{key} {count}" if (count := resets.first()) else key


def _hashing(work: Callable[[], Result]) -> Result:
    with expensive("passwords"):
        return at_low_priority(work)
