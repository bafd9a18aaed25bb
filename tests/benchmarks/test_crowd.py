import sys

import pytest

from tests.deployment.programs import output_of
from tests.servers import ROOT

pytestmark = pytest.mark.benchmark


def test_it_runs_at_a_tiny_size():
    flags = ["--players=6", "--seconds=2", "--flat-out=2", "--think=0.05"]
    printed = output_of(sys.executable, "-m", "benchmarks.crowd", *flags, cwd=ROOT)
    assert "lost steps: 0; verified: True" in printed
