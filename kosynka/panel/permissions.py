"""The permissions that the panel uses. Only superusers can grant them."""

from typing import Any

from django import forms
from django.contrib.admin.widgets import FilteredSelectMultiple
from django.contrib.auth.models import Permission
from django.db.models import Model, Value
from django.db.models.functions import Concat
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from kosynka.panel.registry import permission_labels


class RowsField(forms.ModelMultipleChoiceField):  # type: ignore[type-arg]
    def clean(self, value: Any) -> Any:
        try:
            return super().clean(value)
        except OverflowError:  # SQLite's driver raises this for an id of over 64 bits
            raise forms.ValidationError(_("That selection cannot be read.")) from None


class PermissionsField(RowsField):
    def __init__(self) -> None:
        full_name = Concat("content_type__app_label", Value("."), "codename")
        super().__init__(
            Permission.objects.annotate(full_name=full_name).filter(
                full_name__in=permission_labels()
            ),
            label=_("Permissions"),
            required=False,
            widget=FilteredSelectMultiple(_("permissions"), is_stacked=False),
        )

    def label_from_instance(self, obj: Any) -> str:
        return str(permission_labels()[obj.full_name])


def may_see(request: HttpRequest, model: type[Model]) -> bool:
    app, name = model._meta.app_label, model._meta.model_name
    return any(request.user.has_perm(f"{app}.{verb}_{name}") for verb in ("view", "change"))
