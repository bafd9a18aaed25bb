import subprocess
import sys

import pytest

from tests.servers import ROOT

pytestmark = pytest.mark.benchmark


def test_it_runs_at_a_tiny_size_and_its_results_give_the_same_report(tmp_path):
    def run(*flags):
        command = [sys.executable, "-m", "benchmarks.luck", "--careers=5", *flags]
        done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=300)
        assert done.returncode == 0, done.stderr
        return done.stdout

    played = run("--deals=3", "--seed=1", f"--results={tmp_path / 'games'}")
    assert "draw 3, strong_hints: 3 games" in played
    assert "games to odds of 10000 after 100 honest ones" in played
    assert played.endswith(run(f"--report={tmp_path / 'games'}"))
