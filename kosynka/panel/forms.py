"""Forms that are read from a query string."""

from typing import Any

from django import forms
from django.http import QueryDict


class DayField(forms.DateField):
    def __init__(self, **options: Any) -> None:
        super().__init__(widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"), **options)


class QueryForm(forms.Form):
    """Always bound. What the query leaves out or blank takes its default."""

    def __init__(self, query: QueryDict, **defaults: object) -> None:
        super().__init__(defaults | {name: value for name, value in query.items() if value})
