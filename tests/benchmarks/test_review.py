import subprocess
import sys

import pytest

from tests.servers import ROOT

pytestmark = pytest.mark.benchmark


def test_it_runs_at_a_tiny_size():
    command = [sys.executable, "-m", "benchmarks.review", "--games=2", "--seed=1"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("processor time") == 5
