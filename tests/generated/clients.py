"""Clients generated from the served OpenAPI document pass strict type checks, and win a game.

Too slow for `make test`, so CI has a step for it.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.clients import RemoteApi
from tests.needs import missing

HERE, PYTHON_TOOLS = Path(__file__).parent, Path(sys.executable).parent


@pytest.fixture
def run(server, tmp_path):
    """Runs a command beside `schema.json`, and returns all that it printed."""
    (tmp_path / "schema.json").write_text(RemoteApi(server.url).get("schema/").text, "utf-8")
    path = os.pathsep.join(map(str, [HERE / "node_modules/.bin", PYTHON_TOOLS, os.environ["PATH"]]))

    def run(command):
        env, pipes = (
            os.environ | {"PATH": path},
            {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT},
        )
        done = subprocess.run(command.split(), cwd=tmp_path, env=env, text=True, **pipes)
        assert done.returncode == 0, done.stdout
        return done.stdout

    return run


def test_typescript(run, server, tmp_path):
    if not (HERE / "node_modules").exists():
        missing("the generator is not installed: run `npm install` in tests/generated")
    (tmp_path / "node_modules").symlink_to(HERE / "node_modules")
    for name in ("win.ts", "package.json"):
        shutil.copy(HERE / name, tmp_path)
    run("openapi-typescript schema.json -o schema.d.ts")
    run("tsc --strict --target es2022 --module nodenext win.ts")
    assert run(f"node win.js {server.url}").splitlines() == ["active", "empty_pile", "won KD"]


def test_python(run, server, tmp_path):
    if not (PYTHON_TOOLS / "mypy").exists():
        missing("mypy is not installed: run `make lint`")
    shutil.copy(HERE / "win.py", tmp_path)
    printed = run("openapi-python-client generate --path schema.json --meta none")
    assert "Unable" not in printed and "Failed" not in printed, printed
    # The generator's fixed `client.py` fails on httpx's `__exit__`, whatever the document.
    settings = "[mypy]\n[mypy-kosynka_client.client]\nignore_errors = true\n"
    (tmp_path / "mypy.ini").write_text(settings)
    run("mypy --strict win.py kosynka_client")
    assert run(f"python win.py {server.url}").splitlines() == ["empty_pile", "won KD", "1"]
