import subprocess
import sys

import pytest

from tests.servers import ROOT

pytestmark = pytest.mark.benchmark


def test_it_runs_at_a_tiny_size():
    sizes = ["--players=200", "--rounds=2", "--no-limits"]
    command = [sys.executable, "-m", "benchmarks.leaderboards", *sizes]
    assert "a group's page" in subprocess.check_output(command, cwd=ROOT, text=True)
