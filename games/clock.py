"""The server's time, which no request can set, and the clock of one game."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import datetime, timedelta
from typing import NamedTuple

from django.utils import timezone

LONGEST_SILENCE = timedelta(minutes=5)  # the clock stops this long after the last request
_MILLISECOND = timedelta(milliseconds=1)

_source: ContextVar[Callable[[], datetime] | None] = ContextVar("time_source", default=None)


def current_time() -> datetime:
    return (_source.get() or timezone.now)()


@contextmanager
def time_from(source: Callable[[], datetime]) -> Iterator[None]:
    """Have the services in this thread read `source`, as the demo does to play in the past."""
    earlier = _source.set(source)
    try:
        yield
    finally:
        _source.reset(earlier)


class Clock(NamedTuple):
    """`banked_ms` had passed by `heard_at`, the player's last request. That is None if stopped."""

    banked_ms: int = 0
    heard_at: datetime | None = None
    counts_silence: bool = False  # beyond `LONGEST_SILENCE` too, as in a contest with no pauses

    def elapsed_ms(self, now: datetime) -> int:
        if self.heard_at is None:
            return self.banked_ms
        # Machines' clocks may disagree, and time must not run backwards.
        silence = max(now - self.heard_at, timedelta())
        counted = silence if self.counts_silence else min(silence, LONGEST_SILENCE)
        return self.banked_ms + round(counted / _MILLISECOND)

    def is_running(self, now: datetime) -> bool:
        if self.heard_at is None:
            return False
        return self.counts_silence or now - self.heard_at < LONGEST_SILENCE

    def running(self, now: datetime) -> "Clock":
        return Clock(self.elapsed_ms(now), max(now, self.heard_at or now), self.counts_silence)

    def stopped(self, now: datetime) -> "Clock":
        return Clock(self.elapsed_ms(now), None, self.counts_silence)
