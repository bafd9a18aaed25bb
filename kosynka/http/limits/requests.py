"""The limit on all requests. Each process counts in its own memory, so a move writes nothing."""

import threading
import time
from collections import OrderedDict
from collections.abc import Hashable

from django.conf import settings

from kosynka.http.limits.counters import throttled
from kosynka.http.limits.rates import Limit, Rate

MAX_WINDOWS = 50_000  # about 15 MB; past that, the oldest are forgotten early


class Windows:
    """Each caller's current window. All are equally long, so the oldest ends first."""

    def __init__(self) -> None:
        self.open: OrderedDict[Hashable, tuple[float, int]] = OrderedDict()  # end, and count
        self._lock = threading.Lock()

    def count(self, who: Hashable, rate: Rate, now: float) -> float:
        """Count one request. Returns 0 if it is admitted, or else the seconds to wait."""
        with self._lock:
            ends, used = self.open.get(who, (now, 0))
            if ends <= now:
                self._forget_ended(now)
                ends, used = now + rate.seconds, 0
            self.open[who] = ends, used + 1
            return ends - now if used >= rate.most else 0

    def _forget_ended(self, now: float) -> None:
        while self.open:
            ends, _used = next(iter(self.open.values()))
            if ends > now and len(self.open) < MAX_WINDOWS:
                return
            self.open.popitem(last=False)


_windows = Windows()


def count_request(who: Hashable) -> None:
    """Count a request against a player's id or an address, or raise a 429. None is exempt."""
    rate = settings.KOSYNKA_RATES.get(Limit.REQUESTS)
    if rate and who is not None and (wait := _windows.count(who, rate, time.monotonic())):
        raise throttled(Limit.REQUESTS, wait)
