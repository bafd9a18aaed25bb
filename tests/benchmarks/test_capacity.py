import os
import sys

import pytest

from tests.deployment.programs import output_of, own_cluster
from tests.servers import ROOT

pytestmark = pytest.mark.benchmark


def test_it_runs_at_a_tiny_size():
    command = [sys.executable, "-m", "benchmarks.capacity", "--players=1", "--games=1"]
    with own_cluster() as cluster:
        printed = output_of(*command, cwd=ROOT, env=os.environ | {"DATABASE_URL": cluster.url})
    assert "bytes of WAL for each" in printed
