import subprocess
import sys

import pytest

from tests.servers import ROOT

pytestmark = pytest.mark.benchmark


@pytest.mark.parametrize("flag", ["--vegas", "--passes=2", "--plain"])
def test_it_runs_at_a_tiny_size(flag):
    command = [sys.executable, "-m", "benchmarks.hints", "--games=2", "--seed=1", flag]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    assert "draw 3: won" in done.stdout
