"""How the panel writes times, shares and names."""

from datetime import datetime
from typing import Any

from django import template
from django.utils.formats import number_format
from django.utils.html import format_html

from kosynka.panel.links import link_to

register = template.Library()

_NOTHING = "-"  # as Django's admin writes it


@register.filter
def moment(when: datetime | None) -> str:
    return f"{when:%Y-%m-%d %H:%M:%S}" if when else _NOTHING


@register.filter
def duration(ms: int | None, places: int = 0) -> str:
    """`1:33`, `1:01:33`, or with a decimal place `1:33.2`. Cut, not rounded, like a clock."""
    if ms is None:
        return _NOTHING
    minutes, seconds = divmod(ms // 1000, 60)
    text = f"{minutes // 60}:{minutes % 60:02}" if minutes >= 60 else str(minutes)
    return f"{text}:{seconds:02}" + (f".{ms % 1000:03}"[: places + 1] if places else "")


@register.filter
def percent(share: float | None) -> str:
    return _NOTHING if share is None else f"{number_format(round(share * 100, 1), 1)}%"


def flag(text: object) -> str:
    return format_html('<span class="flag">{}</span>', text)


@register.simple_tag(takes_context=True)
def link(context: Any, row: Any) -> str:
    return link_to(context["request"], row)
