"""What is limited, and how much of it is allowed. The settings import this before Django starts."""

import re
from enum import Enum, auto
from typing import NamedTuple

_UNITS = {
    **dict.fromkeys(("s", "sec", "second", "seconds"), 1),
    **dict.fromkeys(("m", "min", "minute", "minutes"), 60),
    **dict.fromkeys(("h", "hour", "hours"), 3600),
    **dict.fromkeys(("d", "day", "days"), 86400),
}
_RATE = re.compile(r"([1-9][0-9]{0,8})\s*/\s*([1-9][0-9]{0,3})?\s*([a-z]+)")


class Limit(Enum):
    """Each is set by `KOSYNKA_LIMIT_<its name>`."""

    SIGNUPS = auto()
    WRONG_PASSWORDS = auto()
    ADDRESS_WRONG_PASSWORDS = auto()
    DEALS = auto()
    HINTS = auto()
    ANALYSES = auto()
    MOVES = auto()
    EXPORTS = auto()
    REQUESTS = auto()


class Rate(NamedTuple):
    most: int
    seconds: int

    @classmethod
    def from_text(cls, text: str) -> "Rate":
        """Read `120/hour` or `10/5m`."""
        match = _RATE.fullmatch(text.lower())
        if not match or match[3] not in _UNITS:
            raise ValueError(f"{text!r} is not a rate")
        return cls(int(match[1]), int(match[2] or 1) * _UNITS[match[3]])


DEFAULT_RATES = {
    Limit.SIGNUPS: Rate(120, 3600),
    Limit.WRONG_PASSWORDS: Rate(10, 300),
    Limit.ADDRESS_WRONG_PASSWORDS: Rate(100, 3600),
    Limit.DEALS: Rate(120, 60),
    Limit.HINTS: Rate(1200, 60),
    Limit.ANALYSES: Rate(30, 60),
    Limit.MOVES: Rate(10_000, 60),
    Limit.EXPORTS: Rate(10, 3600),
    Limit.REQUESTS: Rate(6000, 60),
}
