"""One request's body and its response, each buffered up to a limit."""

import asyncio
from collections.abc import Hashable
from contextlib import suppress
from typing import Any

from corsheaders.middleware import CorsMiddleware
from django.http import HttpRequest
from django.middleware.locale import LocaleMiddleware
from django.utils.translation import gettext_lazy as _

from kosynka.http.bodies import MAX_BYTES
from kosynka.http.observing import observe
from kosynka.http.problems import Code, Problem
from kosynka.http.url_parts import is_api

MAX_FORM_BYTES = 1024 * 1024
MAX_BUFFERED_BYTES = 2 * 1024 * 1024  # of a response; past this, its thread waits for the client
BODY_SECONDS = 15
SEND_SECONDS = 60  # for the client to take one such buffer
_TOO_LARGE = {
    MAX_BYTES: _("A body may be 64 KiB at most."),
    MAX_FORM_BYTES: _("A form may be 1 MiB at most."),
}


class Exchange:
    def __init__(self, scope: Any, receive: Any, send: Any) -> None:
        self._scope, self._receive, self._send = scope, receive, send
        self.body, self._unsent, self._unsent_bytes = bytearray(), list[Any](), 0
        self.client_left = False
        self.owner: Hashable = None  # the id of the player or application, once authenticated
        self.request = request = HttpRequest()  # only what the limits and a refusal need
        request.method, request.path = scope["method"], scope["path"]
        request.path_info, request.META["REMOTE_ADDR"] = scope["path"], scope["client"][0]
        for name, value in scope["headers"]:
            key, text = "HTTP_" + name.decode().upper().replace("-", "_"), value.decode("latin1")
            request.META[key] = f"{request.META[key]},{text}" if key in request.META else text

    async def read_body(self) -> None:
        limit = MAX_BYTES if is_api(self.request) else MAX_FORM_BYTES
        declared = int(self.request.META.get("HTTP_CONTENT_LENGTH", 0))
        with suppress(TimeoutError):
            async with asyncio.timeout(BODY_SECONDS):
                while max(declared, len(self.body)) <= limit:
                    if (message := await self._receive())["type"] != "http.request":
                        raise TimeoutError
                    self.body += message["body"]
                    if not message["more_body"] and len(self.body) <= limit:
                        return
                raise Problem(Code.TOO_LARGE, _TOO_LARGE[limit])
        raise Problem.invalid({"request": ["The request did not arrive whole in time."]})

    async def run(self, application: Any) -> None:
        # Django takes a chunked body for an empty one, so it gets the length instead.
        framing = (b"content-length", b"transfer-encoding")
        headers = [header for header in self._scope["headers"] if header[0] not in framing]
        headers.append((b"content-length", b"%d" % len(self.body)))
        scope = self._scope | {"headers": headers, "exchange": self}
        task = asyncio.create_task(application(scope, self._receive, self._buffer))
        try:
            await asyncio.shield(task)
        except asyncio.CancelledError:  # the client has left, but a thread cannot be cancelled
            self.client_left = True
            await task
            raise

    async def flush(self) -> None:
        messages, self._unsent, self._unsent_bytes = self._unsent, [], 0
        try:
            async with asyncio.timeout(SEND_SECONDS):
                for message in [] if self.client_left else messages:
                    await self._send(message)
        except TimeoutError:
            self.client_left = True

    async def refuse(self, problem: Problem) -> None:
        translated: Any = LocaleMiddleware(lambda request: problem.response())
        respond: Any = CorsMiddleware(translated)
        response = observe(respond)(self.request)
        response["Content-Length"], response["Connection"] = len(response.content), "close"
        headers = [(name.encode(), value.encode()) for name, value in response.items()]
        start = {"type": "http.response.start", "status": response.status_code, "headers": headers}
        await self._buffer(start)
        await self._buffer({"type": "http.response.body", "body": response.content})
        await self.flush()
        # Closing with unread data resets the connection, and the client would lose the response.
        self.body.clear()
        with suppress(TimeoutError):
            async with asyncio.timeout(BODY_SECONDS):
                while problem.code is Code.TOO_LARGE and (await self._receive()).get("more_body"):
                    pass

    async def _buffer(self, message: Any) -> None:
        if self.request.method == "HEAD" and "body" in message:
            message["body"] = b""
        self._unsent.append(message)
        self._unsent_bytes += len(message.get("body", b""))
        if self._unsent_bytes > MAX_BUFFERED_BYTES:
            await self.flush()
