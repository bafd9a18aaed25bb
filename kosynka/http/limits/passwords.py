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

Verdict = TypeVar("Verdict")


def try_password(request: HttpRequest, username_key: str, check: Callable[[], Verdict]) -> Verdict:
    """Return what `check` does, which is falsy for a wrong password, or raise a 429.

    A verdict leaves only once the counters have admitted it, so a burst of guesses learns no
    more than the same guesses one by one, and right passwords never count as guesses.
    """
    client = client_of(request)
    # A trusted network may relay anyone's guesses, so an account stays guarded even from there.
    account, address = f"{client.network} {username_key}", client.limited_as
    if_wrong = {Limit.WRONG_PASSWORDS: account, Limit.ADDRESS_WRONG_PASSWORDS: address}
    if_right = {Limit.LOGINS: account, Limit.ADDRESS_LOGINS: address}
    payers = if_wrong | if_right
    if not payers.keys() & settings.KOSYNKA_RATES:
        return check()
    waits = {limit: counters.wait_seconds(limit, who) for limit, who in payers.items()}
    longest = max(waits, key=waits.__getitem__)
    if waits[longest]:
        raise throttled(longest, waits[longest])  # before the slow hash
    verdict = check()
    with transaction.atomic():
        for limit, who in if_wrong.items():
            counters.spend(limit, who)
        transaction.set_rollback(bool(verdict))
    if verdict:
        for limit, who in if_right.items():
            counters.spend(limit, who)
    return verdict
