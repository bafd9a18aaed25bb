"""Servers on loopback beside the real one: a relay that breaks connections, and a host's page."""

import http.client
import socket
import struct
import threading
import time
from contextlib import contextmanager, suppress
from enum import Enum, auto
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit


class Fate(Enum):
    PASS = auto()
    DELAY = auto()
    RESET_BEFORE = auto()
    RESET_AFTER = auto()  # the server has acted
    FAIL_BEFORE = auto()
    FAIL_AFTER = auto()
    BUSY = auto()


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"  # keeps connections alive, so that a browser repeats by itself
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def handle(self):
        with suppress(OSError):
            super().handle()

    def answer(self, status, body=b"", headers=()):
        self.send_response_only(status)
        for name, value in [*headers, ("Content-Length", len(body))]:
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)


class Relaying(Handler):
    def do_POST(self):
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if not self.path.startswith("/api/"):
            return self.answer(*self.forward())
        # One at a time, so that whoever holds the lock knows that none is on its way.
        with self.server.lock:
            fate = self.server.fate_of(self)
            is_sent = fate not in (Fate.RESET_BEFORE, Fate.FAIL_BEFORE, Fate.BUSY)
            reply = self.forward() if is_sent else None
        if fate in (Fate.RESET_BEFORE, Fate.RESET_AFTER):
            return self.reset()
        if fate is Fate.DELAY:
            time.sleep(0.2)
        failures = {Fate.FAIL_BEFORE: [500], Fate.FAIL_AFTER: [500], Fate.BUSY: [503]}
        return self.answer(*failures.get(fate, reply))

    def do_GET(self):
        self.do_POST()

    def forward(self):
        upstream = http.client.HTTPConnection(self.server.upstream, timeout=60)
        try:
            upstream.request(self.command, self.path, self.body, dict(self.headers))
            reply = upstream.getresponse()
            own = ("content-length", "connection", "transfer-encoding")
            headers = [pair for pair in reply.getheaders() if pair[0].lower() not in own]
            return reply.status, reply.read(), headers
        finally:
            upstream.close()

    def reset(self):
        """Closing with no time to linger sends RST."""
        self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        self.close_connection = True
        self.rfile.close()
        self.connection.close()


@contextmanager
def serving(handler):
    with ThreadingHTTPServer(("127.0.0.1", 0), handler, bind_and_activate=False) as server:
        server.request_queue_size = 64
        server.server_bind()
        server.server_activate()
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@contextmanager
def running_relay(url):
    """Set its `fate_of(request)` to decide what becomes of each call to the API."""
    with serving(Relaying) as relay:
        relay.upstream, relay.lock = urlsplit(url).netloc, threading.Lock()
        relay.fate_of = lambda request: Fate.PASS
        yield relay
