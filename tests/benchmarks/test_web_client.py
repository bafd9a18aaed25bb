import re
import subprocess
import sys

import pytest

from tests.servers import ROOT

pytestmark = pytest.mark.benchmark


def test_it_runs_at_a_tiny_size_and_a_second_visit_fetches_no_file():
    command = [sys.executable, "-m", "benchmarks.web_client", "--visits=1", "--round-trip=5"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stderr
    assert re.search(r"second visit, static files +\d+ +0\b", done.stdout), done.stdout
