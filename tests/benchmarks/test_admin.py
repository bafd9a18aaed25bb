import subprocess
import sys

import pytest

from tests.servers import ROOT

pytestmark = pytest.mark.benchmark


def test_it_runs_at_a_tiny_size():
    sizes = ["--games=300", "--players=30", "--rounds=1", "--sqlite", "--no-limits"]
    command = [sys.executable, "-m", "benchmarks.admin", *sizes]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    assert "CSV of 301 games, by moves" in done.stdout
