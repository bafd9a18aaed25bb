"""The form on which an operator changes a contest."""

from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.contests.models import Contest, ContestStatus
from games.contests.services.changes import change_contest
from games.contests.services.terms import ChangeableTerms
from kosynka.errors import ServiceError
from kosynka.http.requests import display_text_fault

_TIME_INPUT = forms.DateTimeInput({"type": "datetime-local", "step": 1}, "%Y-%m-%dT%H:%M:%S")


class TermsForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Contest
        fields = ("name", "starts_at", "ends_at", "undo", "hints", "pause")
        labels = {"starts_at": _("starts (UTC)"), "ends_at": _("ends (UTC)")}
        widgets = {"starts_at": _TIME_INPUT, "ends_at": _TIME_INPUT}

    def __init__(self, contest: Contest, data: Any = None) -> None:
        super().__init__(data, instance=contest)
        # The page sends back what it showed, so that an old page undoes nobody's later change.
        for field in self.fields.values():
            field.show_hidden_initial = True
        if data is None:
            has_all_fields = contest.status(timezone.now()) is ContestStatus.UPCOMING
        else:  # the contest may have started since, and then saving says so
            has_all_fields = "starts_at" in data
        if not has_all_fields:
            self.fields = {"name": self.fields["name"]}

    def clean_name(self) -> str:
        name = str(self.cleaned_data["name"])
        if fault := display_text_fault(name):
            raise forms.ValidationError(fault)
        return name

    def apply(self) -> bool:
        """Returns False if the changes were refused, and `errors` then says why."""
        changes = ChangeableTerms(**{name: self.cleaned_data[name] for name in self.changed_data})
        try:
            change_contest(self.instance, changes)
        except ServiceError as error:
            self.add_error(getattr(error, "field", None), str(error))
        return not self.errors
