import subprocess
import sys

import pytest

from tests.data import FIXTURES
from tests.releases.release import unpacked
from tests.servers import ROOT

pytestmark = pytest.mark.benchmark


def test_it_runs_at_a_tiny_size():
    files = [FIXTURES / "solved.jsonl", FIXTURES / "limited.jsonl"]
    command = [sys.executable, "-m", "benchmarks.solver", *files, "--deals=3"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("; 0 contrary") == 6


def test_it_compares_with_the_release():
    unpacked()  # skips in a shallow clone
    options = [FIXTURES / "lost.jsonl", "--deals=2", "--search-only", "--release=1"]
    command = [sys.executable, "-m", "benchmarks.solver", *options]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("against the release: 0 other verdicts") == 2
