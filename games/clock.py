"""The server's clock for one game, as a value."""

from datetime import datetime, timedelta
from typing import NamedTuple

LONGEST_SILENCE = timedelta(minutes=5)
MOST_PAUSES = 10
_MILLISECOND = timedelta(milliseconds=1)


class Clock(NamedTuple):
    """`banked_ms` had passed at `heard_at`, the player's last sign of life. None: stopped."""

    banked_ms: int = 0
    heard_at: datetime | None = None

    def elapsed_ms(self, now: datetime) -> int:
        if self.heard_at is None:
            return self.banked_ms
        # Machines' clocks may disagree, and time must not run backwards.
        silence = max(now - self.heard_at, timedelta())
        return self.banked_ms + round(min(silence, LONGEST_SILENCE) / _MILLISECOND)

    def is_running(self, now: datetime) -> bool:
        return self.heard_at is not None and now - self.heard_at < LONGEST_SILENCE

    def running(self, now: datetime) -> "Clock":
        return Clock(self.elapsed_ms(now), max(now, self.heard_at or now))

    def stopped(self, now: datetime) -> "Clock":
        return Clock(self.elapsed_ms(now))


def is_plausible(elapsed_ms: int, sent_moves: int, pauses: int, min_pace_ms: int) -> bool:
    """Whether a person could have played at this pace."""
    # The clock starts with the first move, so that one takes no time.
    return pauses <= MOST_PAUSES and elapsed_ms >= (sent_moves - 1) * min_pace_ms
