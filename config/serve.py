"""`kosynka serve`: migrate, then serve with gunicorn."""

import argparse
import atexit
import errno
import logging
import os
import shutil
import signal
import socket
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command
from django.db import connection, connections
from django.db.migrations.executor import MigrationExecutor

BACKLOG = 2048
MOST_THREADS = 64

logger = logging.getLogger("kosynka")


def main(arguments: list[str]) -> int:
    options = _parser().parse_args(arguments)
    # Until gunicorn takes over. A container's first process would otherwise ignore the signal.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    if settings.SECURE_SSL_REDIRECT and not settings.KOSYNKA_PROXIES:
        raise ImproperlyConfigured(
            "KOSYNKA_HTTPS is on, but KOSYNKA_PROXIES is 0. `serve` speaks plain HTTP, so it "
            "needs a proxy in front to say which requests came by HTTPS."
        )
    host, port = options.bind
    with _explaining(host, port):
        listener = _bind(host, port)  # first, so that a taken port is told at once
    if settings.KOSYNKA_METRICS_TOKEN:
        _share_metrics()
    django.setup()
    logging.captureWarnings(True)

    if options.migrate:
        call_command("migrate", interactive=False, verbosity=0)
    else:
        _require_migrations()
    connections.close_all()  # a connection must not cross a fork

    # Imported late: these need Django and the metrics' directory, and `--help` needs no Numba.
    from config.server.application import Server
    from games.solver.loading import load

    load(_announce_compiling)  # before the fork, so that the workers share it
    with _explaining(host, port):
        listener.listen(BACKLOG)
    shown = {"0.0.0.0": "127.0.0.1", "[::]": "[::1]"}.get(host, host)
    ready = partial(_announce, f"http://{shown}:{listener.getsockname()[1]}")
    Server(listener, options.workers, options.threads, ready).run()
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="kosynka serve", description="Migrate, then serve.")
    parser.add_argument(
        "--bind",
        type=_address,
        default="127.0.0.1:8000",
        metavar="HOST:PORT",
        help="where to listen (default: %(default)s)",
    )
    parser.add_argument(
        "--workers",
        type=partial(_count, most=256),
        default=2,
        metavar="N",
        help="how many processes serve requests (default: %(default)s)",
    )
    parser.add_argument(
        "--threads",
        type=partial(_count, most=MOST_THREADS),
        default=8,
        metavar="N",
        help="requests at a time, and database connections, in each worker (default: %(default)s)",
    )
    parser.add_argument(
        "--no-migrate",
        dest="migrate",
        action="store_false",
        help="leave migrating to a separate `kosynka migrate`, and only check that it has run",
    )
    return parser


def _address(text: str) -> tuple[str, int]:
    host, _, port = text.rpartition(":")
    if "/" in host or not (port.isascii() and port.isdigit() and int(port) < 65536):
        raise argparse.ArgumentTypeError(f"write HOST:PORT, such as 127.0.0.1:8000, not {text!r}")
    if ":" in host:
        host = f"[{host.strip('[]')}]"
    return host or "127.0.0.1", int(port)


def _count(text: str, most: int) -> int:
    if not (text.isascii() and text.isdigit() and 1 <= int(text) <= most):
        raise argparse.ArgumentTypeError(f"write a whole number from 1 to {most}, not {text!r}")
    return int(text)


def _bind(host: str, port: int) -> socket.socket:
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    listener.bind((host.strip("[]"), port))
    return listener


@contextmanager
def _explaining(host: str, port: int) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        why = "the port is already in use" if error.errno == errno.EADDRINUSE else error.strerror
        raise CommandError(
            f"cannot listen on {host}:{port}: {why}. Choose another address with --bind."
        ) from None


def _share_metrics() -> None:
    """Give the workers a new directory to count in, before `prometheus_client` is imported."""
    folder, master = tempfile.mkdtemp(prefix="kosynka-metrics-"), os.getpid()
    os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder

    @atexit.register
    def remove() -> None:
        if os.getpid() == master:
            shutil.rmtree(folder, ignore_errors=True)


def _require_migrations() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise CommandError("the database lacks migrations. Run `kosynka migrate` first.")


def _announce_compiling() -> None:
    message = "Compiling the solver. This takes about a minute, and is kept for the next start."
    if settings.KOSYNKA_LOG_FORMAT == "json":
        logger.info(message)
    else:
        print(message, flush=True)


def _announce(url: str) -> None:
    places = {
        "Play": f"{url}/",
        "API": f"{url}/api/v1/",
        "API docs": f"{url}/api/v1/docs/",
        "Admin": f"{url}/admin/",
        "Data": f"{connection.display_name}, {connection.settings_dict['NAME']}",
    }
    if settings.KOSYNKA_LOG_FORMAT == "json":
        fields = {name.lower().replace(" ", "_"): place for name, place in places.items()}
        logger.info("Kosynka is running.", extra={"fields": fields})
    else:
        lines = [f"  {name:<10} {place}" for name, place in places.items()]
        print("Kosynka is running. Ctrl+C stops it.", *lines, sep="\n", flush=True)
