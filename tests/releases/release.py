"""The released commits, unpacked from git's history and run by this environment's Python."""

import io
import subprocess
import sys
import tarfile
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs
import pytest

from tests.servers import ROOT, Server

FIRST = "490358716a275662f360803b026cee57362cfe5e"
LATEST = "7a8e9e22429cf4dece53d03a5da21bad4d71786e"


def unpacked(commit=FIRST):
    """A release's files. They stay in one place, so that its solver is compiled only once."""
    try:
        archive = subprocess.run(
            ["git", "archive", commit], cwd=ROOT, capture_output=True, check=True
        ).stdout
    except (OSError, subprocess.CalledProcessError):
        pytest.skip(
            f"the released commit {commit[:7]} is not in this checkout's history; "
            "in a shallow clone, `git fetch --unshallow` brings it"
        )
    folder = platformdirs.user_cache_path("kosynka", ensure_exists=True) / f"release-{commit[:12]}"
    if not folder.exists():
        with tempfile.TemporaryDirectory(dir=folder.parent) as draft:
            with tarfile.open(fileobj=io.BytesIO(archive)) as files:
                files.extraction_filter = getattr(tarfile, "data_filter", None)
                files.extractall(Path(draft) / "files")
            with suppress(OSError):  # another process was quicker
                (Path(draft) / "files").rename(folder)
    return folder


def server_of(tree):
    """The kind of `Server` that runs the code in `tree`."""

    class OfTree(Server):
        kosynka = [sys.executable, str(tree / "manage.py")]

    return OfTree
