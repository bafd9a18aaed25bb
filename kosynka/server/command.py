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
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command
from django.db import connection, connections

from kosynka.arguments import address, whole_number
from kosynka.http.logs import JsonFormatter
from kosynka.ops.database import require_migrations, schema_mismatch, warn_of_too_few_connections


def main(arguments: list[str], load_solver: Callable[[Callable[[], None]], object]) -> int:
    options = _parser().parse_args(arguments)
    # Until gunicorn takes over. A container's first process would otherwise ignore the signal.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    if settings.SECURE_SSL_REDIRECT and not settings.KOSYNKA_PROXIES:
        raise ImproperlyConfigured(
            "KOSYNKA_HTTPS is on, but KOSYNKA_PROXIES is 0. `serve` speaks plain HTTP, so it "
            "needs a proxy in front to say which requests came by HTTPS."
        )
    host, port = options.bind
    with _explaining_errors(host, port):
        listener = _bind(host, port)  # first, so that a taken port is reported at once
    if settings.KOSYNKA_METRICS_TOKEN:
        _share_metrics()
    django.setup()
    logging.captureWarnings(True)

    if options.migrate:
        call_command("migrate", interactive=False, verbosity=0)
    else:
        require_migrations()
    if mismatch := schema_mismatch():
        raise CommandError(f"this version cannot use the database's schema: {mismatch}.")
    warn_of_too_few_connections(options.workers * options.threads)
    connections.close_all()  # a connection must not cross a fork

    # Imported late: this needs Django and the metrics' directory.
    from kosynka.server.application import Server

    # Before the fork, so that the workers share it.
    load_solver(
        lambda: _say("Compiling the solver. This can take a minute, but only the first time.")
    )
    with _explaining_errors(host, port):
        listener.listen(socket.SOMAXCONN)
    shown = {"0.0.0.0": "127.0.0.1", "[::]": "[::1]"}.get(host, host)
    ready = partial(_announce, f"http://{shown}:{listener.getsockname()[1]}")
    Server(listener.detach(), options.workers, options.threads, ready).run()
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="kosynka serve", description="Migrate, then serve.")
    parser.add_argument(
        "--bind",
        type=address,
        default="127.0.0.1:8000",
        metavar="HOST:PORT",
        help="where to listen (default: %(default)s)",
    )
    parser.add_argument(
        "--workers",
        type=partial(whole_number, most=256),
        default=2,
        metavar="N",
        help="how many processes serve requests (default: %(default)s)",
    )
    parser.add_argument(
        "--threads",
        type=partial(whole_number, most=64),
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


def _bind(host: str, port: int) -> socket.socket:
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    listener.bind((host.strip("[]"), port))
    return listener


@contextmanager
def _explaining_errors(host: str, port: int) -> Iterator[None]:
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


def _announce(url: str) -> None:
    places = {
        "Play": f"{url}/",
        "API": f"{url}/api/v1/",
        "API docs": f"{url}/api/v1/docs/",
        "Admin": f"{url}/admin/",
        "Data": f"{connection.display_name}, {connection.settings_dict['NAME']}",
    }
    _say("Kosynka is running. Ctrl+C stops it.", **places)


def _say(message: str, **details: str) -> None:
    """Print in the log's format, but on standard output and at any log level."""
    if settings.KOSYNKA_LOG_FORMAT == "json":
        record = logging.LogRecord("kosynka", logging.INFO, "", 0, message, None, None)
        record.fields = {name.lower().replace(" ", "_"): text for name, text in details.items()}
        lines = [JsonFormatter().format(record)]
    else:
        lines = [message, *(f"  {name:<10} {text}" for name, text in details.items())]
    print("\n".join(lines), flush=True)
