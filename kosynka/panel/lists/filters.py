from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _


class DateRangeFilter(admin.DateFieldListFilter):
    """Django's ready ranges, and a form for any other."""

    template = "panel/date_filter.html"

    def __init__(self, field: Any, request: HttpRequest, *others: Any, **named: Any) -> None:
        super().__init__(field, request, *others, **named)
        self.ends = [
            (label, name, request.GET.get(name, "")[:10])
            for label, name in (
                (_("From"), self.lookup_kwarg_since),
                (_("Before"), self.lookup_kwarg_until),
            )
        ]
        self.kept = [
            (name, value)
            for name, values in request.GET.lists()
            for value in values
            if name != "p" and not name.startswith(self.field_generic)
        ]
