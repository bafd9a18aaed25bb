"""gunicorn's master process, configured in code."""

import gc
import logging
import signal
import socket
import sys
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.servers.basehttp import get_internal_wsgi_application
from django.urls import get_resolver
from gunicorn import glogging
from gunicorn.app.base import BaseApplication

from kosynka.http.limits.gate import heavy
from kosynka.server.refusals import MAX_HEADERS, MAX_LINE
from kosynka.server.surroundings import connections_for, hang_up_handler
from kosynka.server.worker import Worker

GRACE_SECONDS = 25  # within the 30 that Kubernetes and our compose file allow
# A move gives up the GIL at each statement, and behind a thread that computes it would wait
# Python's usual 5 ms every time.
SWITCH_SECONDS = 0.00005


class Logger(glogging.Logger):  # type: ignore[misc]
    """Sends gunicorn's own lines through the service's log handler."""

    def setup(self, cfg: Any) -> None:
        super().setup(cfg)
        self.error_log.handlers.clear()
        self.error_log.propagate = True
        is_for_a_person = settings.KOSYNKA_LOG_FORMAT == "text"
        least = logging.WARNING if is_for_a_person else logging.INFO
        self.error_log.setLevel(max(least, logging.getLogger("kosynka").level))


class Server(BaseApplication):  # type: ignore[misc]
    def __init__(
        self, listener: socket.socket, workers: int, threads: int, ready: Callable[[], None]
    ) -> None:
        self.options = {
            "bind": f"fd://{listener.detach()}",
            "workers": workers,
            "threads": threads,
            "worker_class": Worker,
            "worker_connections": connections_for(threads),
            "logger_class": Logger,
            "preload_app": True,
            "control_socket_disable": True,
            "graceful_timeout": GRACE_SECONDS,
            "limit_request_line": MAX_LINE,
            "limit_request_field_size": MAX_LINE,
            "limit_request_fields": MAX_HEADERS,
            "forwarded_allow_ips": "",  # KOSYNKA_PROXIES alone decides whom to believe
            "when_ready": self._when_ready,
        }
        self.ready, self.hang_up = ready, hang_up_handler()
        super().__init__()

    def _when_ready(self, arbiter: Any) -> None:
        if self.hang_up:
            signal.signal(signal.SIGHUP, self.hang_up)
        self.ready()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        application = get_internal_wsgi_application()
        get_resolver().check()  # imports the views now, so that the workers share them
        gc.freeze()  # or their collectors would write to every shared page, and so copy it
        heavy.threads = self.cfg.threads
        sys.setswitchinterval(SWITCH_SECONDS)
        return application
