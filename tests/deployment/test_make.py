"""What `make run` says where it cannot work."""

import subprocess
import sys

import pytest

from tests.deployment.programs import program
from tests.servers import ROOT

pytestmark = pytest.mark.databaseless


@pytest.mark.parametrize(
    ("flaw", "advice"),
    [
        ("sys.version_info = (3, 10, 0)", "Python 3.11 or newer"),
        ("sys.modules['ensurepip'] = None", "apt install python3-venv"),
        ("platform.system, platform.machine = 'Darwin'.strip, 'x86_64'.strip", "Intel Mac"),
    ],
)
def test_what_is_missing_is_named_before_anything_is_made(tmp_path, flaw, advice):
    (tmp_path / "sitecustomize.py").write_text(f"import platform, sys\n{flaw}")
    python = f"PYTHON=PYTHONPATH={tmp_path} {sys.executable}"
    command = [program("make"), "run", python, f"VENV={tmp_path}/venv"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=60)
    assert (done.returncode, advice in done.stderr) == (2, True), done.stderr
    assert not (tmp_path / "venv").exists()
