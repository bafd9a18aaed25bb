import os
import subprocess
import sys
from contextlib import nullcontext

from tests.servers import ROOT, fresh_database
from tests.stats.racing import PLAYERS, WINS


def test_wins_race_with_bans_rulings_deletions_and_rebuilds():
    """In a process of its own: the suite's SQLite is in memory, which threads cannot share."""
    url = os.environ.get("DATABASE_URL")
    with fresh_database(url) if url else nullcontext("") as url:
        env = os.environ | {"DATABASE_URL": url, "DJANGO_SETTINGS_MODULE": "tests.settings"}
        command = [sys.executable, "-m", "tests.stats.racing"]
        run = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    assert run.stdout == f"{PLAYERS * (1 + 2 * 2 * WINS)} wins\n"
