import json
import subprocess
import sys

import pytest

from tests.data import rows
from tests.servers import ROOT

pytestmark = pytest.mark.benchmark


def test_it_runs_at_a_tiny_size(tmp_path):
    deals = [json.dumps({**row, "shortest": 100}) for row in rows("solved")[:2]]
    (tmp_path / "deals.jsonl").write_text("\n".join(deals))
    command = [sys.executable, "-m", "benchmarks.shortest", tmp_path / "deals.jsonl"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    assert "solve_shortest: 2 solved" in done.stdout
