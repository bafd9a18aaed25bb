"""The release's Python names, commands, flags, settings and OpenAPI document, against today's."""

import doctest
import json
import os
import re
import sys
from pathlib import Path

import pytest

from tests.data import rows
from tests.deployment.programs import output_of
from tests.releases.comparison import differences
from tests.servers import ROOT

COMMANDS = ["serve", "solve", "cleanup", "demo", "import_sqlite", "rebuild_stats", "verify_games"]
COMMANDS += ["migrate", "createsuperuser", "changepassword"]
DEALS = [
    row
    for kind in [(1, "winnable"), (3, "winnable"), (1, "lost"), (3, "lost")]
    for row in [row for row in rows("solved") if (row["draw"], row["verdict"]) == kind][:2]
]


@pytest.fixture
def python(tmp_path):
    """Runs Python, away from both trees, with one of them on its path."""

    def run(tree, *arguments, input=None, **variables):
        env = os.environ | {
            "PYTHONPATH": str(tree),
            "DJANGO_SETTINGS_MODULE": "config.settings",
            "KOSYNKA_DATA_DIR": str(tmp_path / tree.name),
            "DATABASE_URL": "",
        }
        command = [sys.executable, "-P", *arguments]
        return output_of(*command, env=env | variables, cwd=tmp_path, input=input)

    return run


@pytest.fixture
def kosynka(python):
    return lambda tree, *arguments, **more: python(tree, "-m", "config.cli", *arguments, **more)


def without_new_parameters(old, new):
    """`new`, less the optional parameters that follow the released ones."""
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return new
    trimmed = {name: without_new_parameters(old.get(name), new[name]) for name in new}
    if "parameters" in old and "parameters" in new:
        required = {name: is_required for name, _, is_required in old["parameters"]}
        kept = []
        for at, (name, kind, is_required) in enumerate(new["parameters"]):
            displaces = kind != "KEYWORD_ONLY" and any(
                later in required and its_kind != "KEYWORD_ONLY"
                for later, its_kind, _ in new["parameters"][at:]
            )
            if name in required or is_required or displaces:
                kept.append([name, kind, is_required or required.get(name, False)])
        trimmed["parameters"] = kept
    return trimmed


def test_a_program_written_against_the_released_library_gets_the_same_results(release, python):
    script = Path(__file__).with_name("description.py")
    old, new = (
        json.loads(python(tree, script, input=json.dumps(DEALS))) for tree in (release, ROOT)
    )
    assert list(differences(old, without_new_parameters(old, new))) == []

    page = (ROOT / "docs/compatibility.md").read_text()
    listed = dict(re.findall(r"^\| `([\w.]+)` \|(.*)", page, flags=re.M))
    for module, names in old["names"].items():
        assert [name for name in names if f"`{name}`" not in listed[module]] == []


def test_the_session_in_the_released_rules_holds(release):
    page = str(release / "docs/rules.md")
    result = doctest.testfile(page, module_relative=False, encoding="utf-8")
    assert result.attempted
    assert not result.failed


def test_released_migrations_are_unchanged(release):
    today = {file.read_text() for file in ROOT.glob("[!.]*/**/migrations/0*.py")}
    released = list(release.glob("**/migrations/0*.py"))
    assert released
    assert [file for file in released if file.read_text() not in today] == []


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_keeps_its_flags(release, kosynka, command):
    old, new = (
        set(re.findall(r"(?<=[ \[])--?[a-z][\w-]*", kosynka(tree, command, "--help")))
        for tree in (release, ROOT)
    )
    assert "--help" in old
    assert old - new == set()


def test_solve_prints_the_same_verdicts(release, kosynka):
    deals, results = "\n".join(row["deck"] for row in DEALS[:4]), []
    for tree in (release, ROOT):
        printed = kosynka(tree, "solve", "--json", "--draw", "3", "--nodes", "500000", input=deals)
        varying = {"nodes": int, "ms": float, "solution": bool}
        results.append(
            [
                row | {name: type(kind(row[name])).__name__ for name, kind in varying.items()}
                for row in map(json.loads, printed.splitlines())
            ]
        )
    assert list(differences(*results)) == []


def test_the_operators_commands_take_their_released_flags(kosynka):
    kosynka(ROOT, "demo", "--players", "3", "--days", "1")
    kosynka(ROOT, "createsuperuser", "--noinput", DJANGO_SUPERUSER_USERNAME="chief")
    assert "Would remove untouched deals" in kosynka(ROOT, "cleanup", "--dry-run", "--days", "0")
    assert "Removed untouched deals" in kosynka(ROOT, "cleanup", "--batch-size", "5")
    assert kosynka(ROOT, "verify_games", "-v", "0") == ""
    assert "removed: 3" in kosynka(ROOT, "demo", "--remove")


def test_every_released_setting_is_read_and_takes_its_released_default(release, kosynka):
    page = (release / "docs/settings.md").read_text()
    table = dict(re.findall(r"^\| `(KOSYNKA_\w+)` \| (?:`([^`]+)` \|)?", page, flags=re.M))
    assert len(table) > 25
    defaults = {name: value for name, value in table.items() if value}
    # A variable that is read and empty is harmless, so each other one is tried as the settings
    # see it: by noting which names they ask the environment for.
    code = """
import os
class Watched(dict):
    def get(self, name, default=None):
        print(name)
        return super().get(name, default)
os.environ = Watched(os.environ)
import importlib, sys
for name in [name for name in sys.modules if name.startswith("config.settings")]:
    del sys.modules[name]
importlib.import_module("config.settings")
"""
    asked = kosynka(ROOT, "shell", "--no-imports", "-c", code, **defaults).split()
    assert table.keys() - asked == set()


def resolved(part, document):
    if isinstance(part, list):
        return [resolved(item, document) for item in part]
    if not isinstance(part, dict):
        return part
    if "$ref" in part:
        return resolved(document["components"]["schemas"][part["$ref"].split("/")[-1]], document)
    return {name: resolved(value, document) for name, value in part.items()}


def limits(schema, path=""):
    """The lists of values and of required names in a schema, by the field that they are on."""
    yield f"{path}:field", set()
    for kind in ("enum", "required"):
        if kind in schema:
            yield f"{path}:{kind}", set(schema[kind])
    for name, field in schema.get("properties", {}).items():
        yield from limits(field, f"{path}.{name}")
    for inner in schema.get("allOf", []) + schema.get("oneOf", []) + schema.get("anyOf", []):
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
