"""Real servers for tests and benchmarks: gunicorn, several workers, a database of their own."""

import os
import signal
import subprocess
import sys
import tempfile
import time
import urllib.request
import uuid
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

from tests.postgres import free_port

ROOT = Path(__file__).parent.parent
KOSYNKA = [sys.executable, str(ROOT / "manage.py")]
START_SECONDS = 400  # a first start compiles the solver


class Server:
    kosynka = KOSYNKA

    def __init__(self, folder, env, arguments=()):
        self.folder, self.port, self.arguments = Path(folder), free_port(), arguments
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = os.environ | {
            "DJANGO_SETTINGS_MODULE": "config.settings",
            "KOSYNKA_DATA_DIR": str(self.folder / "data"),
            "KOSYNKA_RATE_LIMITS": "off",
            **env,
        }
        self.process = None

    def command(self):
        return [*self.kosynka, "serve", "--bind", f"127.0.0.1:{self.port}", *self.arguments]

    def start(self):
        command = self.command()
        with (self.folder / "output").open("a") as output:
            self.process = subprocess.Popen(
                command,
                env=self.env,
                cwd=self.folder,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        deadline = time.monotonic() + START_SECONDS
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError), urllib.request.urlopen(f"{self.url}/healthz", timeout=5):
                return
            time.sleep(0.05)
        raise RuntimeError(f"The server did not start:\n{self.output}")

    def kill(self):
        """`kill -9` for the whole server, workers included."""
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def run(self, *arguments, **options):
        """A `kosynka` command against this server's database."""
        command = [*self.kosynka, *arguments]
        return subprocess.run(command, env=self.env, capture_output=True, text=True, **options)

    @property
    def output(self):
        return (self.folder / "output").read_text()


@contextmanager
def fresh_database(url, template="template1"):
    """The URL of a new database beside the one at `url`: empty, or a copy of `template`."""
    name = f"kosynka_{uuid.uuid4().hex}"
    with psycopg.connect(url, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    try:
        yield urlsplit(url)._replace(path=f"/{name}").geturl()
    finally:
        with psycopg.connect(url, autocommit=True) as admin:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def running_server(*arguments, kind=Server, **env):
    """`kosynka serve` with these flags and variables, on the suite's kind of database."""
    with ExitStack() as stack:
        if "DATABASE_URL" not in env and os.environ.get("DATABASE_URL"):
            env["DATABASE_URL"] = stack.enter_context(fresh_database(os.environ["DATABASE_URL"]))
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="kosynka-server-"))
        server = kind(folder, env, arguments)
        stack.callback(lambda: server.process and server.kill())
        server.start()
        yield server
