"""gunicorn's threaded worker, with better manners at both ends of a connection."""

import os
import selectors
import signal
import socket
import time
from contextlib import suppress
from functools import partial
from typing import Any

from gunicorn.http.body import ChunkedReader
from gunicorn.workers.gthread import ThreadWorker

from kosynka.http.bodies import MAX_BYTES
from kosynka.server.refusals import refusal

SILENT_SECONDS = 30  # how long a new connection may say nothing
LINGER_SECONDS = 10  # how long a client may go on sending after its last answer
STOPPING_SECONDS = 1  # either of those, once the worker is stopping
QUIT_SECONDS = 2  # how long Ctrl+C waits for requests in flight


class Worker(ThreadWorker):  # type: ignore[misc]
    """Connections with no request on them wait in the poller, and never hold a thread."""

    alive: bool
    nr_conns: int

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.parked: dict[Any, float] = {}  # each connection's deadline

    def enqueue_req(self, conn: Any) -> None:
        # Browsers open connections ahead of need, and gunicorn would give each a thread.
        if conn.initialized or conn.data_ready:
            super().enqueue_req(conn)
        else:
            self._park(conn, SILENT_SECONDS, self._begin)

    def handle_request(self, req: Any, conn: Any) -> Any:
        # A body that may be too large to read leaves no telling where the next request starts.
        body = req.body.reader
        if isinstance(body, ChunkedReader) or body.length > MAX_BYTES:
            req.force_close()
        return super().handle_request(req, conn)

    def handle_error(self, req: Any, client: socket.socket, addr: Any, exc: Exception) -> None:
        answer = refusal(exc, addr[0])
        with suppress(OSError):
            client.sendall(answer)

    def finish_request(self, conn: Any, fs: Any) -> None:
        if fs.cancelled() or fs.exception() or fs.result():
            super().finish_request(conn, fs)
            return
        # Closing a socket with unread data resets it, and a client that is still sending
        # would lose the answer. So say that we are done, and read on until it is too.
        try:
            conn.sock.setblocking(False)
            conn.sock.shutdown(socket.SHUT_WR)
        except OSError:
            self._close(conn)
        else:
            self._park(conn, LINGER_SECONDS, self._discard)

    def murder_pending(self) -> None:
        """gunicorn calls this on every turn of its loop, and at least once a second."""
        super().murder_pending()
        now = time.monotonic()
        for conn, deadline in list(self.parked.items()):
            if deadline <= now:
                self._close(conn)
            elif not self.alive:
                self.parked[conn] = min(deadline, now + STOPPING_SECONDS)

    def set_accept_enabled(self, enabled: bool) -> None:
        super().set_accept_enabled(enabled)
        if not self.alive and not enabled:
            # Serve whoever has already connected, and refuse the rest at once: a proxy can
            # then turn to another copy, which it dare not do once it has sent a POST.
            for listener in self.sockets:
                accepted = -1
                while accepted < self.nr_conns < self.worker_connections:
                    accepted = self.nr_conns
                    self.accept(listener)
                listener.close()

    def handle_quit(self, sig: int, frame: Any) -> None:
        # Ctrl+C comes twice, from the terminal and from the master.
        for again in (signal.SIGINT, signal.SIGQUIT):
            signal.signal(again, lambda *_: None)
        # Python waits for its threads on exit, and one may be reading from a stalled client.
        signal.signal(signal.SIGALRM, lambda *_: os._exit(0))
        signal.alarm(QUIT_SECONDS)
        super().handle_quit(sig, frame)

    def _park(self, conn: Any, seconds: float, when_readable: Any) -> None:
        self.parked[conn] = time.monotonic() + seconds
        self.poller.register(conn.sock, selectors.EVENT_READ, partial(when_readable, conn))

    def _unpark(self, conn: Any) -> None:
        if self.parked.pop(conn, None) is not None:
            self.poller.unregister(conn.sock)

    def _begin(self, conn: Any, sock: socket.socket) -> None:
        self._unpark(conn)
        conn.data_ready = True
        self.enqueue_req(conn)

    def _discard(self, conn: Any, sock: socket.socket) -> None:
        with suppress(OSError):
            if sock.recv(MAX_BYTES):
                return
        self._close(conn)

    def _close(self, conn: Any) -> None:
        self._unpark(conn)
        self.nr_conns -= 1
        conn.close()
