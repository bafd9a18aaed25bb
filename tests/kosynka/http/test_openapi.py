"""The OpenAPI document is clean, and the hand-built responses keep to it."""

import json
import re
import time
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import jsonschema
import pytest
from django.contrib.staticfiles import finders
from django.core.management import call_command

from games.api import examples
from kosynka.http import index
from tests.applications import LocalApplication
from tests.data import cases

pytestmark = pytest.mark.databaseless


@pytest.fixture
def document(visitor):
    return visitor.get("schema/").ok()


def closed(schema):
    """`schema`, but with no field allowed that it does not name."""
    if isinstance(schema, list):
        return [closed(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    return {key: closed(part) for key, part in schema.items()} | (
        {"additionalProperties": False} if "properties" in schema else {}
    )


def check(document, content, value):
    jsonschema.Draft202012Validator(
        closed(content["schema"] | {"components": document["components"]})
    ).validate(value)


def test_the_document_is_valid_and_free_of_warnings(document, tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", file=tmp_path / "schema.yaml")
    assert document["openapi"] == "3.1.0"


def test_every_example_fits_its_schema(document):
    checked = 0
    for operation in [
        operation for path in document["paths"].values() for operation in path.values()
    ]:
        for part in [operation.get("requestBody", {}), *operation["responses"].values()]:
            for content in part.get("content", {}).values():
                for example in content.get("examples", {}).values():
                    check(document, content, example["value"])
                    checked += 1
    assert checked > 50


def test_the_example_game_is_a_real_one(api):
    game = api.play(api.deal(deck=examples.DECK, draw=3), "draw")
    assert all(
        game[part] == examples.GAME.value[part] for part in ("board", "legal_moves", "steps", "can")
    )


def test_real_responses_have_exactly_the_described_fields(api, document):
    game = api.reach(cases("collect_with_draws")[0])
    calls = [
        ("post", f"games/{{id}}/{action}/", body)
        for action, body in [
            ("hint", {}),
            ("redo", {}),
            ("undo", {}),
            ("redo", {}),
            ("move", {}),
            ("pause", {}),
            ("moves", {"moves": [{"from": "stock", "to": "t1"}]}),
            ("auto-collect", {}),
            ("analysis", {}),
        ]
    ]
    calls += [("post", "auth/guest/", {}), ("post", "games/", {})]
    calls += [
        ("get", path.removeprefix("/api/v1/"), None)
        for path, methods in document["paths"].items()
        if "get" in methods
    ]
    for method, route, body in calls:
        path = route.replace("{id}", game["id"]).replace("{player}", api.player["id"])
        reply = api.call(method.upper(), re.sub(r"\{\w+\}", "wins", path), body)
        described = document["paths"][f"/api/v1/{route}"][method]["responses"][str(reply.status)]
        content = described["content"][reply.headers["Content-Type"].partition(";")[0]]
        if "json" in reply.headers["Content-Type"]:
            check(document, content, reply.json)


def test_an_applications_answers_do_too(document, db):
    portal = LocalApplication()
    for method, route in [
        ("put", "app/players/{external_id}/"),
        ("post", "app/players/{external_id}/tokens/"),
        ("get", "app/players/"),
        ("get", "app/"),
        ("get", "me/"),
        ("get", "me/export/"),
    ]:
        client = portal if route.startswith("app") else portal.browser_of("anna")
        reply = client.call(method.upper(), route.format(external_id="anna"))
        described = document["paths"][f"/api/v1/{route}"][method]["responses"][str(reply.status)]
        check(document, described["content"]["application/json"], reply.json)


def test_a_problem_narrows_by_its_code(document):
    schemas = document["components"]["schemas"]
    answers = document["paths"]["/api/v1/games/{id}/move/"]["post"]["responses"]
    conflicts = answers["409"]["content"]["application/problem+json"]["schema"]
    assert {"$ref": "#/components/schemas/StaleVersionProblem"} in conflicts["oneOf"]
    assert schemas["IllegalMoveProblem"]["properties"]["code"]["const"] == "illegal_move"
    assert {"reason", "game"} <= set(schemas["IllegalMoveProblem"]["required"])
    assert "game" not in schemas["NotFoundProblem"]["properties"]


def test_each_list_of_values_is_written_once_and_no_field_has_a_default(document):
    schemas = document["components"]["schemas"]
    named = [str(schema["enum"]) for schema in schemas.values() if "enum" in schema]
    assert len(named) == len(set(named))
    text = re.sub(r'"propertyNames": \{.*?\}', "", json.dumps(document))
    assert text.count('"enum"') == len(named) > 10
    assert text.count(json.dumps(schemas["Card"]["pattern"])) == 1
    assert '"default"' not in json.dumps(schemas)


def test_the_document_avoids_what_mobile_generators_get_wrong(document):
    schemas = document["components"]["schemas"]
    enums = [schema for schema in schemas.values() if "enum" in schema]
    assert {schema["type"] for schema in enums} == {"string"}
    assert list(filter(jsonschema.Draft202012Validator(schemas["Draw"]).is_valid, range(5))) == [
        1,
        3,
    ]
    moves = schemas["MovesRequest"]["properties"]["moves"]
    assert moves["items"] == {"$ref": "#/components/schemas/Gesture"}
    assert {"Problem", "GameProblem"} <= schemas.keys()


def test_the_index_lists_the_routes(visitor):
    listed = visitor.get("").ok()
    assert {
        "method": "POST",
        "path": "/api/v1/games/{id}/move/",
        "summary": "Make a move",
    } in listed["routes"]
    assert visitor.get(listed["schema"] + "?format=yaml").text.startswith("openapi: 3.1.0")


def test_requests_that_come_together_have_the_document_made_once(visitor, monkeypatch):
    made = []

    def slowly(generator, public):
        made.append(generator)
        time.sleep(0.05)
        return {"paths": {}}

    monkeypatch.setattr(index.SchemaGenerator, "get_schema", slowly)
    for name in ("_generated", "_rendered"):
        monkeypatch.setattr(index, name, cache(getattr(index, name).__wrapped__))
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(visitor.get, ["", "schema/", "schema/?format=yaml", ""]))
    assert [reply.status for reply in replies] == [200] * 4
    assert len(made) == 1


def test_the_docs_page_names_no_outside_address(visitor):
    page = visitor.get("docs").text
    assert not re.search(r"https?:|[\"']//", page)
    files = re.findall(r'"/static/([^"]+)"', page)
    assert files
    assert all(map(finders.find, files))
