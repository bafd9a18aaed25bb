"""The limits on wrong passwords, for every place where a password is checked."""

from collections.abc import Callable
from typing import TypeVar

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest

from kosynka.http.addresses import client_of
from kosynka.http.limits import counters
from kosynka.http.limits.rates import Limit
from kosynka.http.limits.refusals import throttled

Verdict = TypeVar("Verdict")


def try_password(request: HttpRequest, username_key: str, check: Callable[[], Verdict]) -> Verdict:
    """Return what `check` does, which is falsy for a wrong password, or raise a 429.

    A verdict leaves only once the counters have admitted it, so a burst of guesses learns no
    more than the same guesses one by one, and a burst of right passwords is never refused.
    """
    client = client_of(request)
    # A trusted network may relay anyone's guesses, so an account stays guarded even from there.
    payers = {
        Limit.WRONG_PASSWORDS: f"{client.network} {username_key}",
        Limit.ADDRESS_WRONG_PASSWORDS: client.limited_as,
    }
    if not payers.keys() & settings.KOSYNKA_RATES:
        return check()
    waits = {limit: counters.wait_seconds(limit, who) for limit, who in payers.items()}
    longest = max(waits, key=waits.__getitem__)
    if waits[longest]:
        raise throttled(longest, waits[longest])  # before the slow hash
    verdict = check()
    with transaction.atomic():
        for limit, who in payers.items():
            counters.spend(limit, who)
        transaction.set_rollback(bool(verdict))
    return verdict
