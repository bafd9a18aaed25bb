from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html


def link_to(request: HttpRequest, row: Any, text: object = None) -> str:
    """The row's name, which leads to its page if this operator may open that."""
    name = format_html("<bdi>{}</bdi>", text or row)  # it may be written right to left
    model, opts = type(row), row._meta
    if not admin.site.is_registered(model):
        return name
    if not admin.site.get_model_admin(model).has_view_permission(request):
        return name
    url = reverse(f"admin:{opts.app_label}_{opts.model_name}_change", args=[row.pk])
    return format_html('<a href="{}">{}</a>', url, name)
