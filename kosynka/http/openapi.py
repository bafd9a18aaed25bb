"""The last steps in making the OpenAPI document, so that generators make good clients of it."""

import json
from collections import defaultdict
from collections.abc import Iterator
from copy import deepcopy
from typing import Any, NamedTuple

from drf_spectacular.drainage import warn

from kosynka.http.problems import MEDIA_TYPE

Json = dict[str, Any]

CODES = "x-problem-codes"  # where `operation` leaves them, by status
_PREFIX = "#/components/schemas/"


class Place(NamedTuple):
    """A field of a component, or a parameter of an operation."""

    owner: str
    name: str
    schema: Json


def narrow_problems(result: Json) -> Json:
    """One schema for each code, so that testing `code` tells a compiler the other fields."""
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
    for shape in set().union(*shapes.values()):
        del components[shape]
    components.update(narrowed)
    return result


def describe_defaults(result: Json) -> Json:
    """In words only: openapi-typescript makes a field that has a `default` required."""
    for place in _fields(result):
        if "default" in place.schema:
            default = f"Default: `{json.dumps(place.schema.pop('default'))}`."
            place.schema["description"] = f"{place.schema.get('description', '')} {default}".strip()
    return result


def name_values(result: Json, better_names: dict[str, str]) -> Json:
    """One component for each list of values, wherever it is used.

    It is named after its field. `better_names` names the values of some
    `Component.field`, and may name a pattern as well.
    """
    components = result["components"]["schemas"]
    places = [_innermost(place) for place in (*_fields(result), *_parameters(result))]
    by_address = {f"{place.owner}.{place.name}": place.schema for place in places}
    names: dict[str, str] = {}
    for address, name in better_names.items():
        if address in by_address:
            names[_key(by_address[address])] = name
        else:
            warn(f"{address} is to be named {name}, but is not in the document.")
    for owner, field, schema in places:
        key = _key(schema)
        if key not in names and "enum" in schema:
            taken = {*components, *names.values()}
            choices = (_pascal(field), _pascal(owner).removesuffix("Request") + _pascal(field))
            names[key] = next((name for name in choices if name not in taken), f"{choices[1]}Value")
        if key in names:
            components.setdefault(names[key], _values(schema))
            _refer(schema, names[key])
    result["components"]["schemas"] = dict(sorted(components.items()))
    return result


def _operations(document: Json) -> Iterator[Json]:
    return (operation for methods in document["paths"].values() for operation in methods.values())


def _fields(document: Json) -> Iterator[Place]:
    for owner, component in document["components"]["schemas"].items():
        for name, schema in component.get("properties", {}).items():
            yield Place(owner, name, schema)


def _parameters(document: Json) -> Iterator[Place]:
    for operation in _operations(document):
        for parameter in operation.get("parameters", ()):
            yield Place(operation["operationId"], parameter["name"], parameter["schema"])


def _innermost(place: Place) -> Place:
    """For a list or a map, what it holds."""
    inner = place.schema.get("items") or place.schema.get("additionalProperties")
    return _innermost(place._replace(schema=inner)) if isinstance(inner, dict) else place


def _shape(content: Json) -> str:
    return str(content["schema"]["$ref"]).removeprefix(_PREFIX)


def _values(schema: Json) -> Json:
    """What a schema allows, null aside."""
    types = schema.get("type", [])
    values: Json = {"type": types if isinstance(types, str) else next(iter(types), None)}
    if "enum" in schema:
        return values | {"enum": [value for value in schema["enum"] if value is not None]}
    return values | {"pattern": schema.get("pattern")}


def _key(schema: Json) -> str:
    values = _values(schema)
    return repr(sorted(values["enum"]) if "enum" in values else values)


def _refer(schema: Json, name: str) -> None:
    is_nullable = "null" in schema.get("type", ())
    for said_there in ("type", "enum", "pattern", "minLength", "x-spec-enum-id"):
        schema.pop(said_there, None)
    reference = {"$ref": _PREFIX + name}
    schema.update({"oneOf": [reference, {"type": "null"}]} if is_nullable else reference)


def _pascal(name: str) -> str:
    return "".join(word[:1].upper() + word[1:] for word in name.split("_"))
