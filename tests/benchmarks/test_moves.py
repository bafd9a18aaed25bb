import subprocess
import sys

import pytest

from tests.servers import ROOT

pytestmark = pytest.mark.benchmark


def test_it_runs_at_a_tiny_size():
    command = [sys.executable, "-m", "benchmarks.moves", "--rounds=2"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stderr
    assert "fixed SQL" in done.stdout
    assert "rated / ordinary" in done.stdout
    assert "judging a won game" in done.stdout
