import re
import sys

import pytest

from tests.deployment.programs import output_of, program
from tests.servers import ROOT

pytestmark = pytest.mark.benchmark


def test_it_runs_at_a_tiny_size():
    program("patroni")
    flags = ["--players=12", "--only=switchover"]
    printed = output_of(sys.executable, "-m", "benchmarks.outages", *flags, cwd=ROOT)
    assert re.search(r"^switchover( +[\d.]+){4}$", printed, flags=re.M)
