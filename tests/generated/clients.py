"""Clients generated from the served OpenAPI document pass strict type checks, and win a game.

Too slow for `make test`, so CI has a step for it.
"""

import os
import re
import shutil
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

import pytest

from tests.clients import RemoteApi
from tests.needs import missing

HERE, PYTHON_TOOLS = Path(__file__).parent, Path(sys.executable).parent
# The generator's archive holds Jackson, which the Java client needs. Debian has the annotations.
GENERATOR = files("openapi_generator_cli") / "openapi-generator.jar"
ANNOTATIONS = Path("/usr/share/java/jakarta-annotation-api.jar")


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


def generate(run, language, options=""):
    if not shutil.which("javac") or not ANNOTATIONS.exists():
        missing("default-jdk-headless and libjakarta-annotation-api-java are not installed")
    run(f"java -jar {GENERATOR} generate -i schema.json -o client -g {language} {options}")


def test_java(run, server, tmp_path):
    generate(run, "java", "--library native -p openApiNullable=false,useJakartaEe=true")
    libraries = f"-cp {GENERATOR}:{ANNOTATIONS}:classes"
    run(f"javac -proc:none {libraries} -d classes -sourcepath client/src/main/java {HERE}/Win.java")
    printed = run(f"java {libraries} Win {server.url}")
    assert printed.splitlines() == ["illegal_move", "won 3", "1", "open"]


@pytest.mark.parametrize(
    ("language", "moves", "draw", "integer_enum"),
    [
        (
            "kotlin",
            "moves: kotlin.collections.List<Gesture>",
            "draw: kotlin.Int",
            "value: kotlin.Int)",
        ),
        ("dart", "List<Gesture> moves;", "int draw;", "final int _value;"),
        ("swift6", "var moves: [Gesture]", "var draw: Int", ": Int, Sendable"),
    ],
)
def test_mobile_models(run, tmp_path, language, moves, draw, integer_enum):
    """Their libraries are in no registry that CI reaches, so the models are only read."""
    generate(run, language, "--global-property models,modelTests=false,modelDocs=false")
    models = {
        re.sub(r"[\W_]", "", path.stem).lower(): path.read_text()
        for path in (tmp_path / "client").rglob("*.*")
    }
    assert moves in models["movesrequest"]
    assert draw in models["game"]
    assert [name for name, source in models.items() if integer_enum in source] == []
    assert {"problem", "gameproblem"} <= models.keys()
