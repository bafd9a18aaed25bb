"""A list's query string, checked against the filters that the list declares.

Left alone, Django filters by any column, so `?board_text__startswith=…` would give away hidden
cards, and `?password__startswith=…` a hash.
"""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.text import Truncator
from django.utils.translation import gettext as _

Lookups = Mapping[str, forms.Field]

SWITCH = forms.ChoiceField(choices=[(text, text) for text in ("0", "1", "False", "True")])
_DJANGOS_OWN = ("q", "p", "o", "e", "all", "_popup", "_to_field", "_facets")
_TEXT = forms.CharField(max_length=200)


class MomentField(forms.DateTimeField):
    def to_python(self, value: Any) -> datetime | None:
        try:
            moment: datetime | None = super().to_python(value)
            return moment and moment.astimezone(UTC)
        except OverflowError:
            raise ValidationError(self.error_messages["invalid"]) from None


def date_lookups(field: str) -> Lookups:
    moments: dict[str, forms.Field] = {f"{field}__{end}": MomentField() for end in ("gte", "lt")}
    return moments | {f"{field}__isnull": SWITCH}


def check_query(query: QueryDict, lookups: Lookups) -> tuple[QueryDict, list[str]]:
    """The parameters that can be used, as Django should read them, and why the others cannot."""
    usable, errors = QueryDict(mutable=True), []
    for name, values in query.lists():
        field = _TEXT if name in _DJANGOS_OWN else lookups.get(name.removesuffix("__exact"))
        try:
            if field is None:
                raise ValidationError(_("This list has no such filter."))
            # A form sends its blank inputs too. A blank `all` is how Django asks for every row.
            if given := [value for value in values if value or name == "all"]:
                usable.setlist(name, [value and str(field.clean(value)) for value in given])
        except ValidationError as error:
            # Messages travel in a cookie, so they are kept short.
            errors.append(Truncator(f"“{name[:40]}”: {' '.join(error.messages)}").chars(200))
    return usable, errors[:3]
