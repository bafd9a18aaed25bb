"""The base class of request serializers, and stricter versions of some DRF fields."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, Protocol, TypeVar, cast
from uuid import UUID

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from drf_spectacular.extensions import OpenApiSerializerExtension
from rest_framework import serializers
from rest_framework.request import Request

from kosynka.http.bodies import request_data
from kosynka.http.problems import Problem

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
# Control characters, line breaks, surrogates, and the overrides that reverse the text after them.
# Joiners and direction marks are allowed: emoji, Persian and Hebrew need them.
_DISTURBING = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u206f\ud800-\udfff]")
# Characters that show nothing although Unicode does not class them as spaces, marks or formatting:
# the Hangul fillers, the blank Braille cell, the null notehead, and ranges reserved as invisible.
_BLANK = re.compile(
    r"[\u115f\u1160\u3164\uffa0\u2800\U0001d159\u2065\ufff0-\ufffc\U000e0000-\U000e0fff]"
)

Parsed = TypeVar("Parsed", covariant=True)


class _HasInput(Protocol[Parsed]):
    """A subclass of `StrictSerializer`, from which mypy learns the type of its `Input`."""

    @property
    def Input(self) -> Callable[..., Parsed]: ...


def parse_body(request: Request, serializer: type[_HasInput[Parsed]]) -> Parsed:
    """The validated body, as the serializer's `Input` dataclass."""
    strict: Any = serializer
    return cast(Parsed, strict.Input(**strict.read_body(request)))


def parse_query(request: Request, serializer: type[_HasInput[Parsed]]) -> Parsed:
    """The validated query string, as the serializer's `Input` dataclass."""
    strict: Any = serializer
    return cast(Parsed, strict.Input(**strict.read_query(request)))


class StrictSerializer(serializers.Serializer[Any]):
    """Refuses unknown fields by name, and takes null in an optional field as leaving it out.

    A subclass declares a dataclass named `Input`, with the keys of its validated data. Views get
    an instance from `parse_body` or `parse_query`, so mypy checks what they pass to services.
    """

    @classmethod
    def read_body(cls, request: Request) -> Any:
        return cls._instance().run_validation(request_data(request))

    @classmethod
    def read_query(cls, request: Request) -> Any:
        given = dict(request.query_params.lists())
        if repeated := [name for name, values in given.items() if len(set(values)) > 1]:
            raise Problem.invalid({name: [_("Give this parameter once.")] for name in repeated})
        query = cls._instance()
        # Forms and URL templates send unused parameters blank, so those count as left out.
        return query.run_validation(
            {
                name: values[0]
                for name, values in given.items()
                if values[0] or name not in query.fields
            }
        )

    @classmethod
    @cache
    def _instance(cls) -> "StrictSerializer":
        """Shared by all requests: building the fields costs more than validating with them."""
        return cls()

    def to_internal_value(self, data: Any) -> Any:
        errors: dict[str, Any] = {}
        if isinstance(data, Mapping):
            errors = {name: [self._unknown()] for name in data if name not in self.fields}
            data = {name: data[name] for name in data if not self._is_left_out(name, data[name])}
        try:
            value = super().to_internal_value(data)
        except serializers.ValidationError as error:
            assert isinstance(error.detail, dict)
            errors |= error.detail
        if errors:
            raise serializers.ValidationError(errors)
        return value

    def _is_left_out(self, name: str, value: object) -> bool:
        """Generated clients send null for unset fields. With `allow_null`, null has a meaning."""
        field = self.fields.get(name)
        return value is None and field is not None and not (field.required or field.allow_null)

    def _unknown(self) -> str:
        if not self.fields:
            return _("Unknown name. None is taken here.")
        return _("Unknown name. The known ones are: %s.") % ", ".join(self.fields)


class StrictSchema(OpenApiSerializerExtension):  # type: ignore[no-untyped-call]
    target_class = StrictSerializer
    match_subclasses = True

    def map_serializer(self, auto_schema: Any, direction: Any) -> dict[str, Any]:
        self.target_class = self.target  # what the base class describes
        schema = super().map_serializer(auto_schema, direction)
        if schema.get("description") == StrictSerializer.__doc__:  # inherited, and not for clients
            del schema["description"]
        return {**schema, "additionalProperties": False}


class CountField(serializers.IntegerField):
    def __init__(self, **options: Any) -> None:
        super().__init__(**{"min_value": 0, "max_value": MAX_INTEGER, **options})


class DateField(serializers.DateField):
    default_error_messages = {"invalid": gettext_lazy("Not a date. Write it like 2026-12-24.")}


class OneOfField(serializers.ChoiceField):
    """A choice in any letter case, whose error lists the choices instead of echoing the input."""

    def to_internal_value(self, data: Any) -> Any:
        choice = self.choice_strings_to_values.get(str(data).strip().lower())
        if choice is None:
            choices = ", ".join(self.choice_strings_to_values)
            raise serializers.ValidationError(_("Must be one of: %s.") % choices)
        return choice


def display_text_fault(text: str) -> str | None:
    """Why this text cannot be shown to others, or None if it can. Empty text has no fault."""
    if _DISTURBING.search(text):
        return _("Text may not hold control characters, or ones that change its direction.")
    categories = {unicodedata.category(char) for char in _BLANK.sub("", text)}
    if text and categories <= {"Zs", "Cf", "Mn", "Me"}:
        return _("Text must hold at least one visible character.")
    return None


class DisplayTextField(serializers.CharField):
    """One line that other people will read, such as a name."""

    def to_internal_value(self, data: Any) -> str:
        if isinstance(data, str) and (fault := display_text_fault(data)):
            raise serializers.ValidationError(fault)
        return super().to_internal_value(data)


class UuidField(serializers.UUIDField):
    def to_internal_value(self, data: Any) -> UUID:
        if not isinstance(data, str):  # DRF would take a number, or `true`, for a UUID
            self.fail("invalid")
        return super().to_internal_value(data)
