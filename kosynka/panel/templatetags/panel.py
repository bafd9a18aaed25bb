"""How the panel formats times, percentages and links."""

from datetime import datetime
from typing import Any

from django import template
from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.formats import number_format
from django.utils.html import format_html

register = template.Library()

_NOTHING = "-"  # as Django's admin writes it


@register.filter
def moment(when: datetime | None) -> str:
    return f"{when:%Y-%m-%d %H:%M:%S}" if when else _NOTHING


@register.filter
def duration(ms: int | None, places: int = 0) -> str:
    """`1:33`, `1:01:33`, or with a decimal place `1:33.2`. It is rounded down."""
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


def link_to(request: HttpRequest, row: Any, text: object = None) -> str:
    """The row's name, as a link to its page if this operator may open it."""
    name = format_html("<bdi>{}</bdi>", text or row)  # it may be written right to left
    model, opts = type(row), row._meta
    if not admin.site.is_registered(model):
        return name
    if not admin.site.get_model_admin(model).has_view_permission(request):
        return name
    url = reverse(f"admin:{opts.app_label}_{opts.model_name}_change", args=[row.pk])
    return format_html('<a href="{}">{}</a>', url, name)
