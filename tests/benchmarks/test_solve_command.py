import subprocess
import sys

import pytest

from tests.servers import ROOT

pytestmark = [pytest.mark.benchmark, pytest.mark.databaseless]


def test_it_runs_at_a_tiny_size():
    command = [sys.executable, "-m", "benchmarks.solve_command", "--deals", "3", "--nodes", "1000"]
    printed = subprocess.check_output([*command, "--rounds", "1"], cwd=ROOT, text=True)
    assert printed.count("times as much") == 2
