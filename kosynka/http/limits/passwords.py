"""The limits on passwords, right and wrong, for every place where one is checked."""

from collections.abc import Callable
from typing import TypeVar

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest

from kosynka.http.addresses import client_of
from kosynka.http.limits import counters
from kosynka.http.limits.counters import throttled
from kosynka.http.limits.rates import Limit

Result = TypeVar("Result")


def try_password(request: HttpRequest, username_key: str, check: Callable[[], Result]) -> Result:
    """Return what `check` does, which is falsy for a wrong password, or raise a 429.

    The result is returned only after the limit on wrong passwords has admitted the attempt, so
    parallel guesses cannot exceed it. For a right password that count is rolled back.
    """
    client = client_of(request)
    # A trusted network may relay anyone's guesses, so the limit on each account applies there too.
    account, address = f"{client.network} {username_key}", client.limited_as
    if_wrong = {Limit.WRONG_PASSWORDS: account, Limit.ADDRESS_WRONG_PASSWORDS: address}
    if_right = {Limit.LOGINS: account, Limit.ADDRESS_LOGINS: address}
    keys = if_wrong | if_right
    if not keys.keys() & settings.KOSYNKA_RATES:
        return check()
    waits = {limit: counters.wait_seconds(limit, who) for limit, who in keys.items()}
    longest = max(waits, key=waits.__getitem__)
    if waits[longest]:
        raise throttled(longest, waits[longest])  # before the slow hash
    result = check()
    with transaction.atomic():
        for limit, who in if_wrong.items():
            counters.spend(limit, who)
        transaction.set_rollback(bool(result))
    if result:
        for limit, who in if_right.items():
            counters.spend(limit, who)
    return result
