"""Rate limits that are exact across workers and machines, since the database does the counting."""

import hashlib
import math
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import connection
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from kosynka.errors import ServiceError
from kosynka.http import metrics
from kosynka.http.limits.models import Counter
from kosynka.http.limits.rates import Rate, RateLimit
from kosynka.http.problems import Code, Problem

# One statement both decides and counts, so concurrent requests cannot exceed the limit.
# It returns no row when it refuses, and then counts nothing.
_SPEND = """
    INSERT INTO limits_counter AS counter ("key", used, ends_ms)
    VALUES (%(key)s, %(cost)s, %(ends)s)
    ON CONFLICT ("key") DO UPDATE SET
        used = CASE WHEN counter.ends_ms > %(now)s THEN counter.used ELSE 0 END + %(cost)s,
        ends_ms = CASE WHEN counter.ends_ms > %(now)s THEN counter.ends_ms ELSE %(ends)s END
    WHERE counter.ends_ms <= %(now)s OR counter.used + %(cost)s <= %(most)s
    RETURNING ends_ms
"""


def spend(limit: RateLimit, who: object, cost: int = 1) -> Counter | None:
    """Count `cost` against `who`, or raise a 429. A `who` of None is exempt.

    Returns what was spent, and in which window.
    """
    if (rate := _rate(limit, who)) is None:
        return None
    if cost > rate.most:
        raise throttled(limit, rate.seconds, _("Send at most %d at a time.") % rate.most)
    key, now = _key(limit, rate, who), _now_ms()
    ends = now + 1000 * rate.seconds
    with connection.cursor() as cursor:
        cursor.execute(
            _SPEND, {"key": key, "cost": cost, "most": rate.most, "now": now, "ends": ends}
        )
        admitted = cursor.fetchall()
    if not admitted:
        counter = Counter.objects.filter(key=key).first()
        raise throttled(limit, _seconds_left(counter, rate))
    return Counter(key=key, used=cost, ends_ms=admitted[0][0])


@contextmanager
def spending(limit: RateLimit, who: object) -> Iterator[None]:
    """Count one use, and refund it if the block refuses the request."""
    spent = spend(limit, who)
    try:
        yield
    except (Problem, ServiceError):
        if spent:
            refund(spent, spent.used)
        raise


def refund(spent: Counter, cost: int) -> None:
    """Give back `cost` of what `spend` returned, unless its window has ended."""
    Counter.objects.filter(key=spent.key, ends_ms=spent.ends_ms).update(used=F("used") - cost)


def wait_seconds(limit: RateLimit, who: object) -> float:
    """How long until `who` may spend one; 0 if now. Writes nothing."""
    if (rate := _rate(limit, who)) is None:
        return 0
    full = Counter.objects.filter(key=_key(limit, rate, who), used__gte=rate.most).first()
    return _seconds_left(full, rate)


def throttled(limit: RateLimit, wait_seconds: float, advice: str = "") -> Problem:
    """The 429 to raise."""
    metrics.THROTTLED.labels(limit.value).inc()
    seconds = max(1, math.ceil(wait_seconds))
    if not advice and seconds < 120:
        advice = _("Try again in %d s.") % seconds
    advice = advice or _("Try again in %d min.") % math.ceil(seconds / 60)
    return Problem(Code.THROTTLED, f"{limit.cause} {advice}", retry_after=seconds)


def spent_counters() -> QuerySet[Counter]:
    """The counters whose windows have ended."""
    return Counter.objects.filter(ends_ms__lte=_now_ms())


def _seconds_left(counter: Counter | None, rate: Rate) -> float:
    if counter is None:
        return 0
    now = _now_ms()
    latest = now + 1000 * rate.seconds
    if counter.ends_ms > latest:  # the clock was set back: wait for one window at most
        Counter.objects.filter(key=counter.key, ends_ms__gt=latest).update(ends_ms=latest)
    return max(0, min(counter.ends_ms, latest) - now) / 1000


def _rate(limit: RateLimit, who: object) -> Rate | None:
    return None if who is None else settings.KOSYNKA_RATES.get(limit)


def _key(limit: RateLimit, rate: Rate, who: object) -> str:
    # With the window's length in the key, a changed setting takes effect at once.
    name = f"{limit.name} {rate.seconds} {who}"
    return hashlib.sha256(name.encode(errors="replace")).hexdigest()[:32]


def _now_ms() -> int:
    return round(timezone.now().timestamp() * 1000)
