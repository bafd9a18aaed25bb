"""The 429 answer."""

import math

from django.utils.translation import gettext as _

from kosynka.http import metrics
from kosynka.http.limits.rates import RateLimit
from kosynka.http.problems import Code, Problem


def throttled(limit: RateLimit, wait_seconds: float, advice: str = "") -> Problem:
    metrics.THROTTLED.labels(limit.value).inc()
    seconds = max(1, math.ceil(wait_seconds))
    if not advice and seconds < 120:
        advice = _("Try again in %d s.") % seconds
    advice = advice or _("Try again in %d min.") % math.ceil(seconds / 60)
    return Problem(Code.THROTTLED, f"{limit.cause} {advice}", retry_after=seconds)
