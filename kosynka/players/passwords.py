"""Hashing, checking and rate-limiting passwords. A hash is slow: make none in a transaction."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from django.conf import settings
from django.contrib.auth import hashers, password_validation
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest

from kosynka.errors import InvalidError
from kosynka.http.addresses import client_of
from kosynka.http.limits import counters
from kosynka.http.limits.concurrency import at_low_priority, expensive
from kosynka.http.limits.rates import Limit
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


def try_password(request: HttpRequest, username: str, check: Callable[[], Result]) -> Result:
    """Return what `check` does, which is falsy for a wrong password, or raise a 429.

    The result is returned only after the limit on wrong passwords has admitted the attempt, so
    parallel guesses cannot exceed it. For a right password that count is rolled back.
    """
    client = client_of(request)
    # A trusted network may relay anyone's guesses, so the limit on each account applies there too.
    account, address = f"{client.network} {_throttle_key(username)}", client.limited_as
    if_wrong = {Limit.WRONG_PASSWORDS: account, Limit.ADDRESS_WRONG_PASSWORDS: address}
    if_right = {Limit.LOGINS: account, Limit.ADDRESS_LOGINS: address}
    keys = if_wrong | if_right
    if not keys.keys() & settings.KOSYNKA_RATES:
        return check()
    waits = {limit: counters.wait_seconds(limit, who) for limit, who in keys.items()}
    longest = max(waits, key=waits.__getitem__)
    if waits[longest]:
        raise counters.throttled(longest, waits[longest])  # before the slow hash
    result = check()
    with transaction.atomic():
        for limit, who in if_wrong.items():
            counters.spend(limit, who)
        transaction.set_rollback(bool(result))
    if result:
        for limit, who in if_right.items():
            counters.spend(limit, who)
    return result


def _throttle_key(username: str) -> str:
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
