"""An answer on its way out. What the client is slow to take waits here, and holds no thread."""

import logging
import select
import socket
import time
from contextlib import suppress
from typing import Any

from kosynka.http.observing import logger

MOST_UNSENT = 2 * 1024 * 1024  # past this, only an export, the thread waits for the client
STALL_SECONDS = 30
LEAST_BYTES_A_SECOND = 8 * 1024


class Outgoing:
    """Stands in for the socket when gunicorn writes a response."""

    def __init__(self, client: socket.socket) -> None:
        self.client, self.unsent = client, bytearray()
        self.deadline = 0.0  # while something is unsent

    def sendall(self, data: bytes) -> None:
        if not self.unsent:
            self.deadline = time.monotonic() + STALL_SECONDS
        self.unsent += data

    def send(self, data: bytes) -> None:
        self.sendall(data)
        self.push()

    def push(self) -> None:
        """Send what the socket takes at once."""
        with suppress(BlockingIOError):
            while self.unsent:
                sent = self.client.send(self.unsent)
                del self.unsent[:sent]
                earned = self.deadline + sent / LEAST_BYTES_A_SECOND
                self.deadline = min(earned, time.monotonic() + STALL_SECONDS)

    def keep_up(self) -> None:
        self.push()
        while len(self.unsent) > MOST_UNSENT:
            room = select.poll()
            room.register(self.client, select.POLLOUT)
            if (seconds := self.deadline - time.monotonic()) <= 0 or not room.poll(seconds * 1000):
                raise TimeoutError("the client reads too slowly")
            self.push()


def write_answer(application: Any, environ: dict[str, Any], response: Any, to: Outgoing) -> None:
    pieces = application(environ, response.start_response)
    try:
        for piece in pieces:
            response.write(piece)
            to.keep_up()
        response.close()
        to.push()
    finally:
        if hasattr(pieces, "close"):
            pieces.close()


def log_cut_off(response: Any, error: BaseException) -> None:
    """The status went out before the fault, so the request's own line may say 200."""
    is_theirs = isinstance(error, ConnectionError | TimeoutError)
    logger.log(
        logging.INFO if is_theirs else logging.ERROR,
        "An answer was cut off: %s",
        type(error).__name__,
        exc_info=None if is_theirs else error,
        extra={"fields": {"request_id": dict(response.headers).get("X-Request-ID")}},
    )
