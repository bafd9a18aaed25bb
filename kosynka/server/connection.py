"""One client's connection, and what it is waiting for."""

import math
import socket
import struct
import time
from collections.abc import Hashable
from contextlib import suppress
from enum import Enum, auto
from typing import Any

from gunicorn.http import wsgi

from kosynka.server.incoming import Incoming
from kosynka.server.outgoing import Outgoing, log_cut_off, write_answer
from kosynka.server.refusals import UnfinishedRequestError, refusal

SILENT_SECONDS = 30  # before a new connection's first byte
REQUEST_SECONDS = 15  # from a request's first byte to its last
# Longer than the 60 s of most proxies, so that none sends a request as we close.
KEEPALIVE_SECONDS = 75
LINGER_SECONDS = 10  # how long a client may go on sending after its last answer
_MOST_AT_ONCE = 64 * 1024


class State(Enum):
    IDLE = auto()
    RECEIVING = auto()
    QUEUED = auto()
    RUNNING = auto()
    SENDING = auto()
    LINGERING = auto()
    CLOSED = auto()


class Connection:
    """Only `answer` runs in a request's thread. Nothing else here ever waits."""

    def __init__(self, client: socket.socket, peer: Any, server: Any, config: Any) -> None:
        client.setblocking(False)
        self.socket, self.peer, self._server, self._config = client, peer, server, config
        self.name: Hashable = peer[0]  # then that of its latest request's client
        self.incoming, self.outgoing = Incoming(config, peer), Outgoing(client)
        self.environ: dict[str, Any] = {}
        self.response: Any = None
        self.is_last = False
        self.enter(State.IDLE, SILENT_SECONDS)

    @property
    def held_bytes(self) -> int:
        return len(self.incoming.received) + len(self.outgoing.unsent)

    @property
    def was_refused(self) -> bool:
        return str(self.response.status).startswith(("429", "503"))

    def enter(self, state: State, seconds: float = math.inf) -> None:
        self.state, self.since = state, time.monotonic()
        self.deadline = self.since + seconds

    def proceed(self) -> None:
        """Do what the socket is ready for."""
        try:
            if self.state is State.SENDING:
                self._send()
            elif not (data := self.socket.recv(_MOST_AT_ONCE)):
                if self.state is State.RECEIVING:
                    self.refuse(UnfinishedRequestError())
                else:
                    self.enter(State.CLOSED)
            elif self.state is not State.LINGERING:
                self.incoming.received += data
                self._read()
        except BlockingIOError:
            pass
        except OSError:
            self.enter(State.CLOSED)

    def answer(self, application: Any) -> None:
        if self.is_last:
            self.response.force_close()
        try:
            write_answer(application, self.environ, self.response, self.outgoing)
            self.is_last = self.response.should_close()
        except Exception as error:
            self.is_last = True
            if self.response.headers_sent:
                log_cut_off(self.response, error)
                self.outgoing.unsent.clear()
                self._reset()
            else:
                self.outgoing.sendall(refusal(error, self.peer[0]))

    def refuse(self, error: Exception) -> None:
        self.is_last = True
        self.outgoing.sendall(refusal(error, self.peer[0]))
        self.finish()

    def finish(self) -> None:
        """The answer is written: send the rest of it, then turn to the next request."""
        if self.state is not State.CLOSED:
            rest = b"" if self.is_last else self.incoming.rest()
            self.incoming.discard()
            self.incoming, self.environ = Incoming(self._config, self.peer, rest), {}
            self.enter(State.SENDING)
            self.proceed()

    def _read(self) -> None:
        if self.state is State.IDLE:
            self.enter(State.RECEIVING, REQUEST_SECONDS)
        incoming = self.incoming
        try:
            if incoming.request is None:
                if not incoming.parse_head():
                    return
                self.response, self.environ = wsgi.create(
                    incoming.request, self.outgoing, self.peer, self._server, self._config
                )
                self.environ["wsgi.multithread"] = True
            if incoming.has_body():
                self.is_last = incoming.is_last
                self.enter(State.QUEUED)
        except ConnectionError:
            raise
        except Exception as error:
            self.refuse(error)

    def _send(self) -> None:
        self.outgoing.push()
        if self.outgoing.unsent:
            self.deadline = self.outgoing.deadline
            return
        self.response = None
        if self.is_last:
            # Closing a socket with unread data resets it, and a client that is still sending
            # would lose the answer. So say that we are done, and read on until it is too.
            self.socket.shutdown(socket.SHUT_WR)
            self.enter(State.LINGERING, LINGER_SECONDS)
        else:
            self.enter(State.IDLE, KEEPALIVE_SECONDS)
            if self.incoming.received:
                self._read()

    def close(self) -> None:
        if self.outgoing.unsent:
            if self.response:
                log_cut_off(self.response, TimeoutError())
            self._reset()
        self.enter(State.CLOSED)
        self.incoming.discard()
        self.socket.close()

    def _reset(self) -> None:
        """End with a reset, so that no client takes part of an answer for the whole."""
        with suppress(OSError):
            self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        self.enter(State.CLOSED)
