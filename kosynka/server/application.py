"""gunicorn, configured in code through its documented settings and hooks."""

import gc
import logging
import os
import resource
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.servers.basehttp import get_internal_wsgi_application
from django.urls import get_resolver
from gunicorn.app.base import BaseApplication

from kosynka.http.limits import concurrency
from kosynka.server.asgi import Application

GRACE_SECONDS = 25  # within the 30 that Kubernetes and our Compose file allow
# A move releases the GIL at each statement. Beside a thread that computes, it would wait for
# Python's default of 5 ms every time.
SWITCH_SECONDS = 0.0005


class Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, listener: int, workers: int, threads: int, ready: Callable[[], None]):
        self.options = {
            "bind": f"fd://{listener}",
            "workers": workers,
            "worker_class": "asgi",
            "asgi_lifespan": "off",
            "asgi_disconnect_grace_period": 0,
            "preload_app": True,
            "control_socket_disable": True,
            "graceful_timeout": GRACE_SECONDS,
            "keepalive": 75,  # longer than most proxies' 60, so none sends a request as we close
            "limit_request_line": 8190,
            "forwarded_allow_ips": "",  # KOSYNKA_PROXIES alone decides which headers to trust
            "errorlog": os.devnull,  # its lines go to our log instead, in our format
            "on_starting": lambda arbiter: _log_through_django(),
            "when_ready": self._when_ready,
            "post_worker_init": self._start_worker,
        }
        self.threads, self.ready = threads, ready
        self.is_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> Application:
        self.application = Application(get_internal_wsgi_application(), self.threads)
        get_resolver().check()  # imports the views now, so that the workers share them
        gc.freeze()  # or each worker's collector would write to the shared pages, and copy them
        concurrency.set_threads(self.threads)
        sys.setswitchinterval(SWITCH_SECONDS)
        with suppress(OSError, ValueError):  # each connection is an open file
            hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
            resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
        return self.application

    def _when_ready(self, arbiter: Any) -> None:
        # Closing the terminal stops the server. With no terminal, SIGHUP replaces the workers.
        with suppress(OSError):
            if self.is_nohup:
                signal.signal(signal.SIGHUP, signal.SIG_IGN)
            else:
                os.close(os.open("/dev/tty", os.O_RDONLY))
                signal.signal(signal.SIGHUP, lambda *_: os.kill(os.getpid(), signal.SIGTERM))
        self.ready()

    def _start_worker(self, worker: Any) -> None:
        signal.signal(signal.SIGHUP, signal.SIG_IGN)  # only the master acts on it
        threading.Thread(target=self._exit_when_idle, args=[worker], daemon=True).start()

    def _exit_when_idle(self, worker: Any) -> None:
        """A stopping worker would wait for idle connections too, for the whole grace period."""
        while worker.alive:
            time.sleep(0.5)
        time.sleep(2)  # it stops listening within a second, and the last requests then arrive
        while self.application.in_flight:
            time.sleep(0.1)
        os._exit(0)


def _log_through_django() -> None:
    logger = logging.getLogger("gunicorn.error")
    logger.propagate = True
    least = logging.WARNING if settings.KOSYNKA_LOG_FORMAT == "text" else logging.INFO
    logger.setLevel(max(least, logging.getLogger("kosynka").level))
