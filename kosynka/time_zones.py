"""Time zones by name. The settings import this module, so it must not import a model."""

from functools import cache
from zoneinfo import available_timezones


@cache
def zone_names() -> dict[str, str]:
    """Every IANA name by its lower-case form. `localtime` would differ between machines."""
    return {name.lower(): name for name in sorted(available_timezones() - {"localtime"})}


def parse_zone(text: str) -> str:
    """The IANA name, in whatever letter case it was typed. Raises `KeyError` if there is none."""
    return zone_names()[text.strip().lower()]
