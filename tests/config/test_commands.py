"""The `kosynka` command on a new install."""

import os
import re
import sqlite3
import subprocess
import tomllib
from contextlib import closing

import pytest
from django.core.management import get_commands

from config import cli
from tests.servers import KOSYNKA, ROOT

pytestmark = pytest.mark.databaseless


@pytest.fixture
def printed(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["kosynka", *arguments])
        assert cli.main() == 0
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize("arguments", ["--version", "version", "migrate --version"])
def test_the_version_is_the_packages(printed, arguments):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert printed(*arguments.split()) == f"{project['version']}\n"


def test_help_lists_all_of_our_commands_and_few_of_djangos(printed):
    listed = set(re.findall(r"^  (\w+)  ", printed("--help"), flags=re.M)) - {"serve", "solve"}
    commands = get_commands()
    ours = {name for name, app in commands.items() if app.startswith(("games", "kosynka", "stats"))}
    assert ours < listed <= commands.keys()
    assert len(listed - ours) <= 5


def test_a_command_creates_a_new_database_but_never_upgrades_one(tmp_path):
    def kosynka(*arguments):
        env = {"PATH": os.environ["PATH"], "KOSYNKA_DATA_DIR": str(tmp_path)}
        return subprocess.run([*KOSYNKA, *arguments], env=env, capture_output=True, text=True)

    first = kosynka("createsuperuser", "--no-input", "--username=chief")
    assert first.returncode == 0, first.stderr
    assert "Created a new database" in first.stderr
    assert "manage.py" not in first.stdout + first.stderr

    with closing(sqlite3.connect(tmp_path / "kosynka.sqlite3")) as database, database:
        database.execute("DELETE FROM django_migrations WHERE app = 'ops'")
    refused = kosynka("verify_games")
    assert (refused.returncode, refused.stdout) == (1, "")
    assert "Run `kosynka migrate` first" in refused.stderr
