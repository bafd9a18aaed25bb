import subprocess
import sys

import pytest

from tests.servers import ROOT

pytestmark = pytest.mark.benchmark


def run(*flags):
    command = [sys.executable, "-m", "benchmarks.weights", *flags]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_it_runs_at_a_tiny_size():
    assert "draw 3, Vegas: won" in run("--games=10")


def test_a_fit_learns_and_gives_the_same_files_again(tmp_path):
    def fit(name, rounds):
        flags = "--only=draw1-limited", f"--fit={tmp_path / name}", f"--rounds={rounds}"
        cards = float(run(*flags, "--games=1000").split("passes 3:")[1].split(", ")[2].split()[0])
        return cards, {file.name: file.read_bytes() for file in (tmp_path / name).iterdir()}

    (cards, files), (later_cards, _) = fit("first", 1), fit("longer", 20)
    assert fit("again", 1) == (cards, files)
    assert len(files) == 3
    assert later_cards > cards + 3
