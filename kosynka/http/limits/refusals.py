"""The 429 answer, and the words that say which limit was met."""

import math

from django.utils.translation import gettext_lazy as _

from kosynka.http import metrics
from kosynka.http.limits.rates import Limit
from kosynka.http.problems import Code, Problem

_CAUSES = {
    Limit.SIGNUPS: _("Too many new players from this address."),
    Limit.WRONG_PASSWORDS: _("Too many wrong passwords for this username."),
    Limit.ADDRESS_WRONG_PASSWORDS: _("Too many wrong passwords from this address."),
    Limit.DEALS: _("Too many deals."),
    Limit.HINTS: _("Too many hints."),
    Limit.ANALYSES: _("Too many analyses."),
    Limit.MOVES: _("Too many moves."),
    Limit.EXPORTS: _("Too many exports."),
    Limit.REQUESTS: _("Too many requests."),
}


def throttled(limit: Limit, wait_seconds: float, advice: str = "") -> Problem:
    metrics.THROTTLED.labels(limit.name.lower()).inc()
    seconds = max(1, math.ceil(wait_seconds))
    if not advice and seconds < 120:
        advice = _("Try again in %d s.") % seconds
    advice = advice or _("Try again in %d min.") % math.ceil(seconds / 60)
    return Problem(Code.THROTTLED, f"{_CAUSES[limit]} {advice}", retry_after=seconds)
