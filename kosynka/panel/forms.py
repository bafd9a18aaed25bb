from copy import copy
from typing import Any

from django import forms
from django.core import signing
from django.http import QueryDict
from django.utils.translation import gettext as _


class DayField(forms.DateField):
    def __init__(self, **options: Any) -> None:
        super().__init__(widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"), **options)


class QueryForm(forms.Form):
    """A form bound to a query string. A missing or blank parameter takes its default."""

    def __init__(self, query: QueryDict, **defaults: object) -> None:
        super().__init__(defaults | {name: value for name, value in query.items() if value})


class ChangedFieldsForm(forms.ModelForm):  # type: ignore[type-arg]
    """Saves only the fields that the operator edited, so that a stale page undoes nothing.

    The page posts back `shown`: a signed copy of the values that it was opened with.
    """

    def __init__(self, *arguments: Any, **options: Any) -> None:
        # Work on a copy: validation writes into the instance, which the page's heading shows.
        options["instance"] = instance = copy(options.get("instance"))
        super().__init__(*arguments, **options)
        current = {name: self._current(name) for name in self.fields}
        self.shown, self._unreadable = signing.dumps(current, salt=__name__), False
        if instance and "_shown" in self.data:
            try:
                self._merge(signing.loads(self.data["_shown"], salt=__name__), current)
            except signing.BadSignature:
                self._unreadable = True

    def clean(self) -> dict[str, Any] | None:
        if self._unreadable:
            raise forms.ValidationError(_("This page is out of date. Open it again."))
        return super().clean()

    def _current(self, name: str) -> Any:
        value = self.fields[name].prepare_value(self[name].initial)
        return list(map(str, value)) if isinstance(value, list) else value

    def _merge(self, shown: dict[str, Any], current: dict[str, Any]) -> None:
        data: Any = copy(self.data)
        for name, now in current.items():
            sent = self[name].data
            was = shown.get(name, sent)  # a field that the page lacked was not changed on it
            if isinstance(now, list):
                removed, added = set(was) - set(sent), set(sent) - set(was)
                data.setlist(name, sorted(set(now) - removed | added))
            elif name not in shown or not self.fields[name].has_changed(was, sent):
                data[name] = now
        self.data = data
