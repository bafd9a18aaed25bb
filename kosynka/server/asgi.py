"""Django in a thread pool, behind the limits on body size and concurrency.

gunicorn's ASGI worker does the waiting on clients. A request gets a thread only when all of it
has arrived, and its response is sent after the thread is free, so a slow client holds none.
"""

import asyncio
from collections.abc import AsyncIterator, Hashable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, closing
from io import BytesIO
from itertools import takewhile
from typing import Any
from weakref import WeakValueDictionary

from a2wsgi import WSGIMiddleware
from django.http import HttpRequest

from kosynka.http.addresses import client_of
from kosynka.http.limits.concurrency import server_busy
from kosynka.http.observing import APPLICATION_KEY, PLAYER_KEY
from kosynka.http.problems import Problem
from kosynka.http.url_parts import is_api
from kosynka.server.exchange import Exchange

QUEUE_SECONDS = 8  # how long a request may wait for a thread
MAX_KNOWN_TOKENS = 20_000
# Requests at a time from one address with tokens not yet seen. Many players can share an address.
MAX_NEW_TOKENS_AT_ONCE = 20


class Application:
    def __init__(self, django: Any, threads: int) -> None:
        self.in_flight = 0
        self._django = django
        self._pool = WSGIMiddleware(self._run_django, workers=threads)
        # /healthz must answer while every other thread is waiting for the database.
        self._health_pool = WSGIMiddleware(self._run_django, workers=1)
        self._threads, self._threads_per_caller = asyncio.Semaphore(threads), max(2, threads // 4)
        self._callers: WeakValueDictionary[Hashable, asyncio.Semaphore] = WeakValueDictionary()
        self._token_owners: dict[int, Hashable] = {}

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] != "http":
            await send({"type": "websocket.close"})
            return
        if scope["client"] is None:  # it reset the connection before the worker accepted it
            return
        exchange = Exchange(scope, receive, send)
        self.in_flight += 1
        try:
            await exchange.read_body()
            if scope["path"].strip("/") == "healthz":
                await exchange.run(self._health_pool)
            else:
                async with self._thread_for(exchange.request):
                    await exchange.run(self._pool)
                self._remember_owner(exchange)
            await exchange.flush()
        except Problem as problem:
            await exchange.refuse(problem)
        finally:
            self.in_flight -= 1

    @asynccontextmanager
    async def _thread_for(self, request: HttpRequest) -> AsyncIterator[None]:
        """Wait behind the caller's own requests, then for any free thread, or raise a 503."""
        async with AsyncExitStack() as held:
            try:
                async with asyncio.timeout(QUEUE_SECONDS):
                    for caller, most in self._limits(request).items():
                        own = self._callers.setdefault(caller, asyncio.Semaphore(most))
                        await held.enter_async_context(own)
                    await held.enter_async_context(self._threads)
            except TimeoutError:
                raise server_busy("concurrency") from None
            yield

    def _limits(self, request: HttpRequest) -> dict[Hashable, int]:
        """The limits on requests at a time: its player's, its application's or its address's."""
        token, address = _credentials(request), client_of(request).network
        if owner := self._token_owners.get(token):
            return {owner: self._threads_per_caller}
        # An address has three limits, so that its slow logins delay neither pages nor games.
        if is_api(request) and "HTTP_AUTHORIZATION" in request.META:
            return {token: self._threads_per_caller, address: MAX_NEW_TOKENS_AT_ONCE}
        return {(address, is_api(request)): self._threads_per_caller}

    def _remember_owner(self, exchange: Exchange) -> None:
        if exchange.owner and "HTTP_AUTHORIZATION" in exchange.request.META:
            self._token_owners[_credentials(exchange.request)] = exchange.owner
            if len(self._token_owners) > MAX_KNOWN_TOKENS:
                del self._token_owners[next(iter(self._token_owners))]

    def _run_django(self, environ: Any, start_response: Any) -> Iterator[bytes]:
        exchange: Exchange = environ["asgi.scope"]["exchange"]
        environ["wsgi.input"] = BytesIO(exchange.body)  # it has been read already
        with closing(self._django(environ, start_response)) as response:
            exchange.owner = environ.get(PLAYER_KEY) or environ.get(APPLICATION_KEY)
            yield from takewhile(lambda _: not exchange.client_left, response)


def _credentials(request: HttpRequest) -> int:
    return hash((request.META.get("HTTP_AUTHORIZATION"), request.META.get("HTTP_KOSYNKA_PLAYER")))
