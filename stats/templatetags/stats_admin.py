"""How the panel writes a leaderboard's values, and odds."""

from math import log10

from django import template
from django.utils.formats import number_format
from django.utils.html import format_html

from kosynka.panel.templatetags.panel import duration, flag
from stats.metrics import Metric

register = template.Library()

STRONG_ODDS = 10_000


@register.filter
def leaderboard_value(value: int, metric: str) -> str:
    if Metric(metric).formula.is_duration:
        return duration(value, 3)
    return number_format(value, force_grouping=True)


@register.filter
def odds(value: float) -> str:
    """Strong evidence is flagged, and a huge number is cut to its power of ten."""
    text = number_format(value, 1 if value < 10 else 0, force_grouping=True)
    if value >= 10**9:
        text = format_html("10<sup>{}</sup>", int(log10(value)))
    return flag(text) if value >= STRONG_ODDS else text
