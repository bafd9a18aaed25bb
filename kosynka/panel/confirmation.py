"""The page that asks before something that cannot be undone."""

from collections.abc import Sequence
from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.template.response import TemplateResponse


def is_confirmed(request: HttpRequest) -> bool:
    return bool(request.POST.get("post"))


def confirmation(
    request: HttpRequest, title: object, rows: Sequence[Any], back: str, **parts: Any
) -> TemplateResponse:
    """It posts back to the same address. `parts` are `warning`, `counts` and `obstacles`."""
    context = {"title": title, "rows": rows, "back": back, **parts}
    context |= admin.site.each_context(request)
    return TemplateResponse(request, "panel/confirmation.html", context)
