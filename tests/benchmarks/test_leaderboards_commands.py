import subprocess
import sys

import pytest

from tests.servers import ROOT

pytestmark = pytest.mark.benchmark


def test_it_runs_at_a_tiny_size():
    sizes = ["--games=20"]
    command = [sys.executable, "-m", "benchmarks.leaderboards_commands", *sizes]
    assert "verify_games" in subprocess.check_output(command, cwd=ROOT, text=True)
