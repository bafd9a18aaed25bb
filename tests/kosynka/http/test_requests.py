import re
from inspect import signature

from django.utils import translation
from jsonschema import Draft202012Validator

from kosynka.http.requests import StrictSerializer


def kinds(base):
    return [each for kind in base.__subclasses__() for each in (kind, *kinds(kind))]


def parts(field):
    inner = [field.child] if hasattr(field, "child") else getattr(field, "fields", {}).values()
    return [field, *(part for each in inner for part in parts(each))]


def test_every_message_of_every_request_has_its_russian(visitor):
    visitor.get("").ok()  # imports every view
    fields = [field for kind in kinds(StrictSerializer) for field in parts(kind())]
    assert len(fields) > 50
    with translation.override("ru"):
        messages = {str(text) for field in fields for text in field.error_messages.values()}
    english = sorted(text for text in messages if not re.search("[а-я]", text))
    assert not english, "\n".join(english)


def test_null_in_an_optional_field_is_the_same_as_leaving_it_out(visitor):
    visitor.get("").ok()
    optional = [
        (kind, name)
        for kind in kinds(StrictSerializer)
        for name, field in kind().fields.items()
        if not field.required
    ]
    assert len(optional) > 50
    for kind, name in optional:
        given, left_out = kind(data={name: None}), kind(data={})
        assert given.is_valid() == left_out.is_valid(), (kind, name)
        assert given.errors == left_out.errors, (kind, name)


def test_the_schema_allows_null_in_every_optional_field_of_a_body(visitor):
    components = visitor.get("schema/").ok()["components"]
    optional = [
        (body, name)
        for body, schema in components["schemas"].items()
        if schema.get("additionalProperties") is False
        for name in schema.get("properties", {}).keys() - set(schema.get("required", ()))
    ]
    assert ("DealRequest", "draw") in optional
    for body, name in optional:
        field = components["schemas"][body]["properties"][name]
        assert Draft202012Validator(field | {"components": components}).is_valid(None), (body, name)


def test_every_input_class_has_a_place_for_each_validated_field(visitor):
    """mypy sees only the dataclass, so a field that is missing from it would be a 500."""
    visitor.get("").ok()
    plain = [
        kind
        for kind in kinds(StrictSerializer)
        if hasattr(kind, "Input") and kind.validate is StrictSerializer.validate
    ]
    assert len(plain) > 10
    for kind in plain:
        sources = {field.source for field in kind().fields.values()}
        assert sources == set(signature(kind.Input).parameters), kind
