"""What we add to drf-spectacular's OpenAPI document: problems, headers, and help for generators.

The functions that take a `result` are its `POSTPROCESSING_HOOKS`.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from copy import deepcopy
from typing import Any, NamedTuple

from django.conf import settings
from drf_spectacular.drainage import warn
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiExample, OpenApiParameter, OpenApiResponse
from rest_framework import serializers

from kosynka.http.problems import MEDIA_TYPE, Code, ErrorCode, Problem

Json = dict[str, Any]

CODES = "x-problem-codes"  # under this key, `@operation` lists a route's error codes by status
_PREFIX = "#/components/schemas/"
_RETRY_AFTER = OpenApiParameter(
    "Retry-After", int, OpenApiParameter.HEADER, description="Seconds to wait.", response=[429, 503]
)
_ACTING_PLAYER = OpenApiParameter(
    "Kosynka-Player",
    str,
    OpenApiParameter.HEADER,
    description="With an application's key: the external id of the player to act as.",
)
_EXAMPLES = (
    Problem.invalid({"draw": ["Must be one of: 1, 3."]}),
    Problem(Code.UNAUTHENTICATED, "Send a token: Authorization: Bearer <token>."),
)


class ApiSchema(AutoSchema):
    def get_override_parameters(self) -> list[Any]:
        takes_acting_player = getattr(self.view, "takes_acting_player", True)
        return [_ACTING_PLAYER, _RETRY_AFTER] if takes_acting_player else [_RETRY_AFTER]


class ProblemSerializer(serializers.Serializer[Any]):
    type = serializers.CharField(help_text="A URI that stands for `code`.")
    status = serializers.IntegerField()
    code = serializers.CharField(help_text="Stable: branch on it.")
    title = serializers.CharField()
    detail = serializers.CharField(help_text="For people, in the language of `Accept-Language`.")


class InvalidProblemSerializer(ProblemSerializer):
    errors = serializers.DictField(  # type: ignore[assignment]
        child=serializers.ListField(child=serializers.CharField()),
        help_text="The messages for each field at fault.",
    )


class NamedSchema(NamedTuple):
    """A field of a component, or a parameter of an operation."""

    owner: str
    name: str
    schema: Json


def by_status(codes: Iterable[ErrorCode]) -> dict[int, list[str]]:
    groups: dict[int, list[str]] = {}
    for code in sorted(set(codes), key=lambda code: (code.status, code.value)):
        groups.setdefault(code.status, []).append(code.value)
    return groups


def problem_responses(
    codes: Mapping[int, list[str]], shapes: Mapping[int, type[ProblemSerializer]]
) -> dict[tuple[int, str], OpenApiResponse]:
    """One response for each status, in the shape that `shapes` gives it, if any."""
    shapes = {400: InvalidProblemSerializer, **shapes}
    return {
        (status, MEDIA_TYPE): OpenApiResponse(
            shapes.get(status, ProblemSerializer),
            description=", ".join(f"`{code}`" for code in group),
            examples=[
                OpenApiExample(example.code.value, example.document(), media_type=MEDIA_TYPE)
                for example in _EXAMPLES
                if example.code.status == status
            ],
        )
        for status, group in codes.items()
    }


def narrow_problems(result: Json, **_: Any) -> Json:
    """Give each error code a schema, so that testing `code` tells a compiler the other fields.

    The general schemas stay, for clients that read any error into one class.
    """
    components, narrowed = result["components"]["schemas"], {}
    answers = [
        (operation["responses"][str(status)]["content"][MEDIA_TYPE], codes)
        for operation in _operations(result)
        for status, codes in operation.pop(CODES).items()
    ]
    shapes: dict[str, set[str]] = defaultdict(set)
    for content, codes in answers:
        for code in codes:
            shapes[code].add(_shape(content))
    for content, codes in answers:
        shape, choices = _shape(content), {}
        for code in codes:
            name = _pascal(code) + (shape if len(shapes[code]) > 1 else "Problem")
            narrowed[name] = deepcopy(components[shape])
            narrowed[name]["properties"]["code"]["const"] = code
            choices[code] = _PREFIX + name
        references = [{"$ref": target} for target in choices.values()]
        by_code = {"propertyName": "code", "mapping": choices}
        several = {"oneOf": references, "discriminator": by_code}
        content["schema"] = several if len(references) > 1 else references[0]
    components.update(narrowed)
    return result


def allow_nulls(result: Json, **_: Any) -> Json:
    """Mark each optional field of a request body as nullable, as `StrictSerializer` treats it."""
    for component in result["components"]["schemas"].values():
        if component.get("additionalProperties") is False:
            for name, schema in component.get("properties", {}).items():
                if name not in component.get("required", ()) and isinstance(schema["type"], str):
                    schema["type"] = [schema["type"], "null"]
    return result


def describe_defaults(result: Json, **_: Any) -> Json:
    """Move defaults into descriptions: openapi-typescript makes a field with one required."""
    for field in _fields(result):
        if "default" in field.schema:
            default = f"Default: `{json.dumps(field.schema.pop('default'))}`."
            field.schema["description"] = f"{field.schema.get('description', '')} {default}".strip()
    return result


def name_values(result: Json, **_: Any) -> Json:
    """Give each list of allowed values one component, which all its fields refer to.

    It is named after its first field, unless `KOSYNKA_SCHEMA_NAMES` has a name for some
    `Component.field` with those values. A pattern gets a component only if it is named there.
    """
    components = result["components"]["schemas"]
    fields = [_innermost(field) for field in (*_fields(result), *_parameters(result))]
    by_address = {f"{field.owner}.{field.name}": field.schema for field in fields}
    names: dict[str, str] = {}
    for address, name in settings.KOSYNKA_SCHEMA_NAMES.items():
        if address in by_address:
            names[_key(by_address[address])] = name
        else:
            warn(f"{address} is to be named {name}, but is not in the document.")
    for owner, name, schema in fields:
        key = _key(schema)
        if key not in names and "enum" in schema:
            taken = {*components, *names.values()}
            choices = (_pascal(name), _pascal(owner).removesuffix("Request") + _pascal(name))
            names[key] = next((free for free in choices if free not in taken), f"{choices[1]}Value")
        if key in names:
            components.setdefault(names[key], _without_integer_enum(_values(schema)))
            _refer(schema, names[key])
    result["components"]["schemas"] = dict(sorted(components.items()))
    return result


def _operations(document: Json) -> Iterator[Json]:
    return (operation for methods in document["paths"].values() for operation in methods.values())


def _fields(document: Json) -> Iterator[NamedSchema]:
    for owner, component in document["components"]["schemas"].items():
        for name, schema in component.get("properties", {}).items():
            yield NamedSchema(owner, name, schema)


def _parameters(document: Json) -> Iterator[NamedSchema]:
    for operation in _operations(document):
        for parameter in operation.get("parameters", ()):
            yield NamedSchema(operation["operationId"], parameter["name"], parameter["schema"])


def _innermost(field: NamedSchema) -> NamedSchema:
    """The schema of a list's items or of a map's values, or else the field's own."""
    inner = field.schema.get("items") or field.schema.get("additionalProperties")
    return _innermost(field._replace(schema=inner)) if isinstance(inner, dict) else field


def _shape(content: Json) -> str:
    return str(content["schema"]["$ref"]).removeprefix(_PREFIX)


def _values(schema: Json) -> Json:
    """The values that a schema allows, apart from null."""
    types = schema.get("type", [])
    values: Json = {"type": types if isinstance(types, str) else next(iter(types), None)}
    if "enum" in schema:
        return values | {"enum": [value for value in schema["enum"] if value is not None]}
    return values | {"pattern": schema.get("pattern")}


def _without_integer_enum(values: Json) -> Json:
    """The same integers as a range, since Moshi, in Kotlin clients, reads only enums of strings."""
    if values["type"] != "integer":
        return values
    allowed = values["enum"]
    lowest, highest = min(allowed), max(allowed)
    gaps = [number for number in range(lowest, highest) if number not in allowed]
    description = f"One of {', '.join(map(str, allowed))}."
    bounds = {"type": "integer", "minimum": lowest, "maximum": highest, "description": description}
    return bounds | ({"not": {"anyOf": [{"const": gap} for gap in gaps]}} if gaps else {})


def _key(schema: Json) -> str:
    values = _values(schema)
    return repr(sorted(values["enum"]) if "enum" in values else values)


def _refer(schema: Json, name: str) -> None:
    is_nullable = "null" in schema.get("type", ())
    for keyword in ("type", "enum", "pattern", "minLength", "x-spec-enum-id"):
        schema.pop(keyword, None)
    reference = {"$ref": _PREFIX + name}
    schema.update({"oneOf": [reference, {"type": "null"}]} if is_nullable else reference)


def _pascal(name: str) -> str:
    return "".join(word[:1].upper() + word[1:] for word in name.split("_"))
