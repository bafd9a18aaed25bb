"""The base of every request's serializer, and fields that DRF leaves too lenient."""

from collections.abc import Mapping
from functools import cache
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from drf_spectacular.extensions import OpenApiSerializerExtension
from rest_framework import serializers
from rest_framework.request import Request

from kosynka.http.bodies import read_json
from kosynka.http.problems import Problem
from kosynka.http.texts import DISTURBED, DISTURBING

MAX_INTEGER = 2**31 - 1  # what an integer column holds
# DRF has no Russian for these. Naming them here keeps them in our catalogue, which it then uses.
_DRF_MESSAGES = (
    gettext_lazy("Datetime value out of range."),
    gettext_lazy("Ensure this field has at least {min_length} elements."),
    gettext_lazy('Invalid datetime for the timezone "{timezone}".'),
    gettext_lazy("Must be a valid UUID."),
    gettext_lazy("Must be a valid boolean."),
    gettext_lazy("Not a valid string."),
)


class StrictSerializer(serializers.Serializer[Any]):
    """Refuses unknown fields by name. As it stands, it accepts only `{}`."""

    @classmethod
    @cache
    def shared(cls) -> "StrictSerializer":
        """Building the fields costs more than checking a request, and checking keeps no state."""
        return cls()

    @classmethod
    def read_body(cls, request: Request) -> Any:
        return cls.shared().run_validation(read_json(request._request))

    @classmethod
    def read_query(cls, request: Request) -> Any:
        given = dict(request.query_params.lists())
        if repeated := [name for name, values in given.items() if len(set(values)) > 1]:
            raise Problem.invalid({name: [_("Give this parameter once.")] for name in repeated})
        query = cls.shared()
        # A known parameter left blank, as a form or a URL template sends it, is not given.
        return query.run_validation(
            {
                name: values[0]
                for name, values in given.items()
                if values[0] or name not in query.fields
            }
        )

    def to_internal_value(self, data: Any) -> Any:
        errors: dict[str, Any] = {}
        if isinstance(data, Mapping):
            errors = {name: [self._unknown()] for name in data if name not in self.fields}
        try:
            value = super().to_internal_value(data)
        except serializers.ValidationError as error:
            assert isinstance(error.detail, dict)
            errors |= error.detail
        if errors:
            raise serializers.ValidationError(errors)
        return value

    def _unknown(self) -> str:
        if not self.fields:
            return _("Unknown name. None is taken here.")
        return _("Unknown name. The known ones are: %s.") % ", ".join(self.fields)


class StrictSchema(OpenApiSerializerExtension):  # type: ignore[no-untyped-call]
    target_class = StrictSerializer
    match_subclasses = True

    def map_serializer(self, auto_schema: Any, direction: Any) -> dict[str, Any]:
        schema = auto_schema._map_serializer(self.target, direction, bypass_extensions=True)
        if schema.get("description") == StrictSerializer.__doc__:  # inherited, and not for clients
            del schema["description"]
        return {**schema, "additionalProperties": False}


class CountField(serializers.IntegerField):
    def __init__(self, **options: Any) -> None:
        super().__init__(**{"min_value": 0, "max_value": MAX_INTEGER, **options})


class OneOfField(serializers.ChoiceField):
    """A choice in any letter case, whose error lists the choices instead of echoing the input."""

    def to_internal_value(self, data: Any) -> Any:
        choice = self.choice_strings_to_values.get(str(data).strip().lower())
        if choice is None:
            choices = ", ".join(self.choice_strings_to_values)
            raise serializers.ValidationError(_("Must be one of: %s.") % choices)
        return choice


class DisplayTextField(serializers.CharField):
    """One line that people will read: any characters but those that disturb the text around it."""

    def to_internal_value(self, data: Any) -> str:
        if isinstance(data, str) and DISTURBING.search(data):
            raise serializers.ValidationError(str(DISTURBED))
        return super().to_internal_value(data)


class UuidField(serializers.UUIDField):
    def to_internal_value(self, data: Any) -> UUID:
        if not isinstance(data, str):  # DRF would take a number, or `true`, for a UUID
            self.fail("invalid")
        return super().to_internal_value(data)
