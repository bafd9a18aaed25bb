"""Today's OpenAPI document against the released one."""

import json

from jsonschema import Draft202012Validator

from tests.servers import ROOT


def resolved(part, document):
    if isinstance(part, list):
        return [resolved(item, document) for item in part]
    if not isinstance(part, dict):
        return part
    if "$ref" in part:
        return resolved(document["components"]["schemas"][part["$ref"].split("/")[-1]], document)
    return {name: resolved(value, document) for name, value in part.items()}


def integers(schema):
    """The values of a short range, which is how a list of integers is now written."""
    lowest, highest = schema.get("minimum", -1), schema.get("maximum", 99)
    if lowest > 0 and highest <= 3:
        return set(filter(Draft202012Validator(schema).is_valid, range(lowest, highest + 1)))
    return set()


def limits(schema, path=""):
    """The lists of values and of required names in a schema, by the field that they are on."""
    yield f"{path}:field", set()
    for kind in ("enum", "required"):
        if kind in schema:
            yield f"{path}:{kind}", set(schema[kind])
    if schema.get("type") == "integer" and (allowed := integers(schema)):
        yield f"{path}:enum", allowed
    for name, field in schema.get("properties", {}).items():
        yield from limits(field, f"{path}.{name}")
    for name in schema.get("propertyNames", {}).get("enum", []):
        yield from limits(schema["additionalProperties"], f"{path}.{name}")
    choice = schema.get("oneOf", schema.get("anyOf", []))
    if {"type": "null"} in choice and (allowed := choice[0].get("enum") or integers(choice[0])):
        choice = [{"enum": [*allowed, None]}]
    # Of a choice, the first is the released form.
    for inner in schema.get("allOf", []) + choice[:1]:
        yield from limits(inner, path)
    if "items" in schema:
        yield from limits(schema["items"], f"{path}[]")


def request_limits(operation):
    query = operation.get("parameters", [])
    found = {
        "properties": {one["name"]: one["schema"] for one in query},
        "required": [one["name"] for one in query if one.get("required")],
    }
    bodies = operation.get("requestBody", {}).get("content", {}).values()
    return dict(
        [*limits(found), *(pair for one in bodies for pair in limits(one["schema"], "body"))]
    )


def answer_limits(operation):
    return {
        place: values
        for status, answer in operation["responses"].items()
        if status.startswith("2")
        for content in answer.get("content", {}).values()
        for place, values in limits(content["schema"], status)
    }


def test_todays_document_takes_all_released_requests_and_adds_no_value_to_an_answer(
    release, kosynka
):
    """A generated client refuses a value that it does not know."""
    old, new = (
        json.loads(kosynka(tree, "spectacular", "--format", "openapi-json"))
        for tree in (release, ROOT)
    )
    for path, methods in resolved(old["paths"], old).items():
        for method, was in methods.items():
            now = resolved(new["paths"][path][method], new)
            assert now["operationId"] == was["operationId"]
            before, after = request_limits(was), request_limits(now)
            for place in before.keys() | after.keys():
                if place.endswith(":field"):
                    assert place in after, (path, place)
                elif place.endswith(":enum") and place in before.keys() & after.keys():
                    assert before[place] <= after[place], (path, place)
                elif place.endswith(":required") and place.replace(":required", ":field") in before:
                    assert after.get(place, set()) <= before.get(place, set()), (path, place)
            before, after = answer_limits(was), answer_limits(now)
            for place, values in before.items():
                assert place in after, (path, place)
                holds = values >= after[place] if "enum" in place else values <= after[place]
                assert holds, (path, place, values, after[place])
