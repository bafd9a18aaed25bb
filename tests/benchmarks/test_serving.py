import sys

import pytest

from tests.deployment.programs import output_of
from tests.releases.release import LATEST, unpacked
from tests.servers import ROOT

pytestmark = pytest.mark.benchmark


def test_it_runs_at_a_tiny_size():
    unpacked(LATEST)  # skips in a shallow clone
    flags = ["--tiny", "--players=4", "--seconds=2", "--rounds=2"]
    printed = output_of(sys.executable, "-m", "benchmarks.serving", *flags, cwd=ROOT)
    assert printed.count("×") == 5
    assert "Errors: 0" in printed
