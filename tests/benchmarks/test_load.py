import sys

import pytest

from tests.deployment.programs import output_of
from tests.servers import ROOT

pytestmark = pytest.mark.benchmark


def test_the_players_get_no_error():
    flags = ["--tiny", "--seconds=0.05"]
    assert "Errors: 0" in output_of(sys.executable, "-m", "benchmarks.load", *flags, cwd=ROOT)
