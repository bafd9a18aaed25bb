"""The release's Python names, commands, flags and settings, against today's."""

import doctest
import json
import re
from pathlib import Path

import pytest

from tests.data import rows
from tests.releases.comparison import differences
from tests.releases.release import FIRST
from tests.servers import ROOT

COMMANDS = ["serve", "solve", "cleanup", "demo", "import_sqlite", "rebuild_stats", "verify_games"]
COMMANDS += ["migrate", "createsuperuser", "changepassword", "create_application"]
DEALS = [
    row
    for kind in [(1, "winnable"), (3, "winnable"), (1, "lost"), (3, "lost")]
    for row in [row for row in rows("solved") if (row["draw"], row["verdict"]) == kind][:2]
]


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
    for module, names in old["names"].items():
        listed = "".join(re.findall(rf"^\| `{module}`(.*)", page, flags=re.M))
        assert [name for name in names if f"`{name}`" not in listed] == []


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
def test_a_command_keeps_its_flags(commit, release, kosynka, command):
    if (commit, command) == (FIRST, "create_application"):
        pytest.skip("the first release had no applications")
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
