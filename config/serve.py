"""`kosynka serve`: migrate, then serve with gunicorn."""

import argparse
import sys
from typing import Any

import django
from django.core.management import call_command
from django.db import OperationalError, connection, connections
from django.urls import get_resolver
from gunicorn.app.base import BaseApplication

THREADS = 8


class Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, options: dict[str, Any]) -> None:
        self.options = options
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        from config.wsgi import application

        get_resolver().check()  # imports the views now, so that the workers share them
        return application


def main(arguments: list[str]) -> int:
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
        type=_count,
        default=2,
        metavar="N",
        help="how many processes serve requests (default: %(default)s)",
    )
    options = parser.parse_args(arguments)

    django.setup()
    try:
        call_command("migrate", interactive=False, verbosity=0)
    except OperationalError as error:
        print(f"kosynka: cannot use the database: {error}", file=sys.stderr)
        return 1
    connections.close_all()  # a connection must not cross a fork

    Server(
        {
            "bind": options.bind,
            "workers": options.workers,
            "worker_class": "gthread",
            "threads": THREADS,
            "preload_app": True,
            "control_socket_disable": True,
            "limit_request_line": 8190,
            "loglevel": "warning",
            "when_ready": _announce,
        }
    ).run()
    return 0


def _announce(arbiter: Any) -> None:
    address = str(arbiter.LISTENERS[0]).replace("//0.0.0.0:", "//127.0.0.1:")
    print(
        "Kosynka is running. Ctrl+C stops it.",
        f"  Play       {address}/",
        f"  API        {address}/api/v1/",
        f"  API docs   {address}/api/v1/docs/",
        f"  Admin      {address}/admin/",
        f"  Data       {connection.display_name}, {connection.settings_dict['NAME']}",
        sep="\n",
        flush=True,
    )


def _address(text: str) -> str:
    host, _, port = text.rpartition(":")
    if not (port.isascii() and port.isdigit() and int(port) < 65536):
        raise argparse.ArgumentTypeError(f"write HOST:PORT, such as 127.0.0.1:8000, not {text!r}")
    return f"{host or '127.0.0.1'}:{port}"


def _count(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text) > 0):
        raise argparse.ArgumentTypeError(f"write a whole number above 0, not {text!r}")
    return int(text)
