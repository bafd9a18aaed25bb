"""The library as `npm pack` makes it. It needs packages of its own, so CI has a step for it."""

import json
import shutil
from pathlib import Path

from kosynka import __version__
from tests.clients import RemoteApi
from tests.deployment.programs import output_of
from tests.needs import missing
from tests.servers import ROOT

LIBRARY = ROOT / "kosynka/web/static/client"
TOOLS = ROOT / "tests/generated/node_modules/.bin"


def test_it_installs_elsewhere_matches_the_schema_and_wins_under_strict_types(server, tmp_path):
    if not TOOLS.exists():
        missing("the generator is not installed: run `npm install` in tests/generated")

    def run(*command):
        return output_of(*command, cwd=tmp_path)

    (packed,) = json.loads(run("npm", "pack", "--json", LIBRARY))
    assert (packed["name"], packed["version"]) == ("kosynka-client", __version__)
    (tmp_path / "package.json").write_text('{"type": "module"}')
    run("npm", "install", "--offline", "--no-audit", "--no-fund", packed["filename"])
    assert [path.name for path in tmp_path.glob("node_modules/[!.]*")] == ["kosynka-client"]

    (tmp_path / "schema.json").write_text(RemoteApi(server.url).get("schema/").text, "utf-8")
    run(TOOLS / "openapi-typescript", "schema.json", "-o", "schema.d.ts")
    sources = [shutil.copy(file, tmp_path) for file in Path(__file__).parent.glob("*.ts")]
    run(TOOLS / "tsc", "--strict", "--target", "es2022", "--module", "nodenext", *sources)
    assert run("node", "win.js", server.url).splitlines() == ["won 1"]
