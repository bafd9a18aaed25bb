"""Postprocessing of the OpenAPI document, so that generators make good clients from it."""

import json
from collections import defaultdict
from collections.abc import Iterator
from copy import deepcopy
from typing import Any, NamedTuple

from drf_spectacular.drainage import warn

from kosynka.http.problems import MEDIA_TYPE

Json = dict[str, Any]

CODES = "x-problem-codes"  # under this key, `@operation` lists a route's error codes by status
_PREFIX = "#/components/schemas/"


class NamedSchema(NamedTuple):
    """A field of a component, or a parameter of an operation."""

    owner: str
    name: str
    schema: Json


def narrow_problems(result: Json) -> Json:
    """Give each error code a schema, so that testing `code` tells a compiler the other fields.

    The general schemas stay, for clients that read any error into one class.
    """
    components, narrowed = result["components"]["schemas"], {}
    answers = [
        (operation["responses"][status]["content"][MEDIA_TYPE], codes)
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


def allow_nulls(result: Json) -> Json:
    """Mark each optional field of a request body as nullable, as `StrictSerializer` treats it."""
    for component in result["components"]["schemas"].values():
        if component.get("additionalProperties") is False:
            for name, schema in component.get("properties", {}).items():
                if name not in component.get("required", ()) and isinstance(schema["type"], str):
                    schema["type"] = [schema["type"], "null"]
    return result


def describe_defaults(result: Json) -> Json:
    """Move defaults into descriptions: openapi-typescript makes a field with one required."""
    for field in _fields(result):
        if "default" in field.schema:
            default = f"Default: `{json.dumps(field.schema.pop('default'))}`."
            field.schema["description"] = f"{field.schema.get('description', '')} {default}".strip()
    return result


def name_values(result: Json, better_names: dict[str, str]) -> Json:
    """Give each list of allowed values one component, which all its fields refer to.

    It is named after its first field, unless `better_names` has a name for some `Component.field`
    with those values. A pattern gets a component only if it is named there.
    """
    components = result["components"]["schemas"]
    fields = [_innermost(field) for field in (*_fields(result), *_parameters(result))]
    by_address = {f"{field.owner}.{field.name}": field.schema for field in fields}
    names: dict[str, str] = {}
    for address, name in better_names.items():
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
