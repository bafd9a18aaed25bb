"""The rate limits and their defaults. The settings import this before Django starts."""

import re
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple, Self

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

_UNITS = {
    **dict.fromkeys(("s", "sec", "second", "seconds"), 1),
    **dict.fromkeys(("m", "min", "minute", "minutes"), 60),
    **dict.fromkeys(("h", "hour", "hours"), 3600),
    **dict.fromkeys(("d", "day", "days"), 86400),
}
_RATE = re.compile(r"([1-9][0-9]{0,8})\s*/\s*([1-9][0-9]{0,3})?\s*([a-z]+)")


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


class RateLimit(StrEnum):
    """A limit's name, its rate unless `KOSYNKA_LIMIT_<name>` gives one, and what a 429 says.

    An app declares its own in a subclass, in a module that the settings can import.
    """

    default: Rate
    cause: "StrOrPromise"

    def __new__(cls, value: str, default: str = "", cause: "StrOrPromise" = "") -> Self:
        limit = str.__new__(cls, value)
        limit._value_, limit.default, limit.cause = value, Rate.from_text(default), cause
        return limit


class Limit(RateLimit):
    SIGNUPS = "signups", "120/hour", _("Too many new players from this address.")
    APPLICATION_PLAYERS = (
        "application_players",
        "100000/hour",
        _("Too many new players in this application."),
    )
    WRONG_PASSWORDS = "wrong_passwords", "10/5m", _("Too many wrong passwords for this username.")
    ADDRESS_WRONG_PASSWORDS = (
        "address_wrong_passwords",
        "100/hour",
        _("Too many wrong passwords from this address."),
    )
    LOGINS = "logins", "30/5m", _("Too many logins to this account.")
    ADDRESS_LOGINS = "address_logins", "300/10m", _("Too many logins from this address.")
    LETTERS = "letters", "20/hour", _("You have asked for too many letters.")
    RECIPIENT_LETTERS = "recipient_letters", "5/hour", _("Too many letters to this email address.")
    EXPORTS = "exports", "10/hour", _("Too many exports.")
    REQUESTS = "requests", "6000/minute", _("Too many requests.")
