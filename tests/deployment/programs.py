"""The outside programs that these tests run."""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager

from tests.needs import missing
from tests.postgres import find_programs, running_cluster

PATIENCE_SECONDS = 120


def program(name):
    found = shutil.which(name, path=f"{os.environ['PATH']}:/usr/sbin")
    return found or missing(f"{name} is not installed")


def output_of(*command, **options):
    """What a command prints. It must succeed."""
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, f"{command}\n{done.stdout}{done.stderr}"
    return done.stdout


@contextmanager
def own_cluster():
    if find_programs() is None:
        missing("PostgreSQL's server programs are not installed")
    with running_cluster() as cluster:
        yield cluster


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)
