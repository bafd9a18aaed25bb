"""The limit on all requests. Each process counts in its own memory, so a move writes nothing."""

import threading
import time
from collections import OrderedDict
from collections.abc import Hashable
from dataclasses import dataclass

from django.conf import settings

from kosynka.http.limits.counters import throttled
from kosynka.http.limits.rates import Limit, Rate

MAX_WINDOWS = 50_000  # about 15 MB; past that, the oldest are forgotten early


@dataclass(slots=True)
class Window:
    ends: float
    used: int = 0


class Windows:
    """Each caller's current window. All are equally long, so the oldest ends first."""

    def __init__(self) -> None:
        self.open: OrderedDict[Hashable, Window] = OrderedDict()
        self._lock = threading.Lock()

    def count(self, who: Hashable, rate: Rate, now: float) -> float:
        """Count one request. Returns 0 if it is admitted, or else the seconds to wait."""
        with self._lock:
            window = self.open.get(who)
            if window is None or window.ends <= now:
                self._forget(now)
                window = self.open[who] = Window(now + rate.seconds)
            window.used += 1
            return window.ends - now if window.used > rate.most else 0

    def _forget(self, now: float) -> None:
        while self.open and (
            len(self.open) >= MAX_WINDOWS or next(iter(self.open.values())).ends <= now
        ):
            self.open.popitem(last=False)


_windows = Windows()


def count_request(who: Hashable) -> None:
    """Count a request against a player's id or an address, or raise a 429. None is exempt."""
    rate = settings.KOSYNKA_RATES.get(Limit.REQUESTS)
    if rate and who is not None and (wait := _windows.count(who, rate, time.monotonic())):
        raise throttled(Limit.REQUESTS, wait)
