"""The client library's own tests, which run in Node against a real server."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from tests.deployment.programs import program
from tests.kosynka.web.decks import OPENING, SORTED

FILES = sorted(Path(__file__).parent.glob("*.test.js"))


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_in_node(server, file):
    decks = json.dumps({"OPENING": OPENING, "SORTED": SORTED})
    env = os.environ | {"KOSYNKA_URL": server.url, "KOSYNKA_DECKS": decks}
    command = [program("node"), "--experimental-vm-modules", "--test-reporter=spec", file]
    done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
