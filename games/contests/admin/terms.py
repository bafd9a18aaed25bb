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


def _time_field(label: Any) -> forms.DateTimeField:
    widget = forms.DateTimeInput({"type": "datetime-local", "step": 1}, "%Y-%m-%dT%H:%M:%S")
    return forms.DateTimeField(label=label, widget=widget, show_hidden_initial=True)


def _switch(label: Any) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False, show_hidden_initial=True)


class TermsForm(forms.Form):
    """The page sends back what it showed, so that an old page undoes nobody's later change."""

    name = forms.CharField(label=_("name"), max_length=80, required=False, show_hidden_initial=True)
    starts_at = _time_field(_("starts (UTC)"))
    ends_at = _time_field(_("ends (UTC)"))
    undo = _switch(_("undo allowed"))
    hints = _switch(_("hints allowed"))
    pause = _switch(_("pauses allowed"))

    def __init__(self, contest: Contest, data: Any = None) -> None:
        super().__init__(data, initial={name: getattr(contest, name) for name in self.base_fields})
        self.contest = contest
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

    def save(self) -> bool:
        """Returns False if the changes were refused, and `errors` then says why."""
        changes = ChangeableTerms(**{name: self.cleaned_data[name] for name in self.changed_data})
        try:
            change_contest(self.contest, changes)
        except ServiceError as error:
            self.add_error(getattr(error, "field", None), str(error))
        return not self.errors
