"""A request as it arrives. It gets a thread only when it is whole, so a slow one holds none."""

import re
from collections.abc import Iterator
from typing import Any

from gunicorn.http import RequestParser, errors

from kosynka.http.bodies import MAX_BYTES
from kosynka.server.refusals import MAX_HEAD, MAX_LINE, BodyTooLargeError

MAX_FORM_BYTES = 1024 * 1024  # outside the API
_END = b"\r\n\r\n"
# A TLS greeting, or a line that ends without CR: the head's end would never come.
_NOT_HTTP = re.compile(rb"\x16|[^\r\n]+\n")
_CHUNK_SIZE = re.compile(rb"([0-9a-fA-F]+)[ \t]*(;|\r\n)")


class Incoming:
    """Finds where a request ends. gunicorn parses it, and so has the last word on its form."""

    def __init__(self, config: Any, peer: Any, received: bytes = b"") -> None:
        self.received = bytearray(received)
        self.request: Any = None
        self.headers: dict[str, str] = {}
        self.is_last = False  # where the next request would start is unknown
        self._config, self._peer = config, peer
        self._body_start = self._end = self._in_chunks = 0

    def parse_head(self) -> bool:
        """Whether the head has come. Raises for one that is malformed."""
        found = self.received.find(_END, max(self._end - len(_END), 0), MAX_HEAD)
        if found < 0:
            if _NOT_HTTP.match(self.received, 0, MAX_LINE):
                raise errors.InvalidRequestLine("")
            self._end = len(self.received)
            if self._end < MAX_HEAD:
                return False
            if self.received.find(b"\r\n") in range(MAX_LINE):
                raise errors.LimitRequestHeaders("too long in all")
            raise errors.LimitRequestLine(self._end, MAX_LINE)
        self._body_start = self._end = found + len(_END)
        self.request = next(RequestParser(self._config, self._pieces(), self._peer))
        self.headers = dict(self.request.headers)
        return True

    @property
    def is_for_api(self) -> bool:
        return bool(self.request.path.startswith("/api/"))

    def has_body(self) -> bool:
        """Whether all of it has come, or enough for the service to refuse it."""
        if "TRANSFER-ENCODING" in self.headers:
            self.is_last = True
            return self._has_chunks()
        length = int(self.headers.get("CONTENT-LENGTH", 0))
        if self.is_for_api and length > MAX_BYTES:
            self.is_last = True
            return True
        if length > MAX_FORM_BYTES:
            raise BodyTooLargeError
        self._end = self._body_start + length
        return len(self.received) >= self._end

    def rest(self) -> bytes:
        """What the client has already sent of its next request."""
        return bytes(self.received[self._end :])

    def discard(self) -> None:
        self.request = None  # it refers back to this, and the collector may be long in coming

    def _pieces(self) -> Iterator[bytes]:
        yield bytes(self.received[: self._body_start])
        if body := self.received[self._body_start : None if self.is_last else self._end]:
            yield bytes(body)

    def _has_chunks(self) -> bool:
        received = self.received
        if len(received) > MAX_FORM_BYTES:
            return True
        while line_end := received.find(b"\r\n", self._end) + 1:
            if not (line := _CHUNK_SIZE.match(received, self._end)):
                return True
            start, size = line_end + 1, int(line[1], 16)
            if size == 0:
                return _END in received[line_end - 1 :]
            # With some to spare, as the reader takes whole blocks.
            if self._in_chunks + min(size, len(received) - start) > MAX_BYTES + MAX_LINE:
                return True
            if len(received) < start + size + 2:
                return False
            if not received.startswith(b"\r\n", start + size):
                return True
            self._end, self._in_chunks = start + size + 2, self._in_chunks + size
        return len(received) - self._end > MAX_LINE
