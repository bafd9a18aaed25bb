"""A throwaway PostgreSQL. `python -m tests.postgres COMMAND…` runs a command against one."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def find_programs():
    """The folder that holds the server's programs, or None."""
    found = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))[-1:] or [
        shutil.which("initdb")
    ]
    return Path(found[0]).resolve().parent if found[0] else None


class Cluster:
    def __init__(self, folder):
        self.folder, self.port = Path(folder), free_port()
        self.url = f"postgresql://kosynka@127.0.0.1:{self.port}/postgres"
        self.user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root
        if self.user:
            shutil.chown(folder, self.user)
        self._run(
            "initdb",
            "--username=kosynka",
            "--auth=trust",
            "--encoding=UTF8",
            "--locale=C",
            "--no-sync",
        )

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories=''"
        self._run("pg_ctl", "start", "--wait", "-o", options, "-l", self.folder / "log")

    def stop(self, mode="fast"):
        if (self.folder / "data" / "postmaster.pid").exists():
            self._run("pg_ctl", "stop", "--wait", "-m", mode)

    def _run(self, program, *arguments):
        command = [find_programs() / program, "-D", self.folder / "data", *arguments]
        subprocess.run(
            command, user=self.user, cwd=self.folder, stdout=subprocess.DEVNULL, check=True
        )


@contextmanager
def running_cluster():
    with tempfile.TemporaryDirectory(prefix="kosynka-postgres-") as folder:
        cluster = Cluster(folder)
        try:
            cluster.start()
            yield cluster
        finally:
            cluster.stop("immediate")


if __name__ == "__main__":
    if find_programs() is None:
        sys.exit("PostgreSQL's server programs are not installed.")
    with running_cluster() as cluster:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {"DATABASE_URL": cluster.url}))
