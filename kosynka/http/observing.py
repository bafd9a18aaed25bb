"""The outermost middleware: each request gets an id, a log line and a count in the metrics."""

import logging
import random
import re
import time
from functools import cache, partial
from http import HTTPMethod

from django.conf import settings
from django.http import FileResponse, HttpRequest, HttpResponse, StreamingHttpResponse

from kosynka.http import logs, metrics
from kosynka.http.addresses import client_of
from kosynka.http.middleware import Handler
from kosynka.http.responses import WatchedStream
from kosynka.http.url_parts import is_probe

logger = logging.getLogger("kosynka.requests")

# Where in `request.META` authentication leaves the caller's ids.
PLAYER_KEY, APPLICATION_KEY = "kosynka.player", "kosynka.application"
CLIENT_LEFT = 499  # nginx's status for a client that disconnected

_METHODS = frozenset(HTTPMethod.__members__)
_VALID_ID = re.compile(r"[A-Za-z0-9_-]{8,64}")


def observe(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        began, request_id = time.perf_counter(), _id_of(request)
        before = logs.request_id.set(request_id)
        try:
            response = get_response(request)
            response["X-Request-ID"] = request_id
            if isinstance(response, StreamingHttpResponse) and not isinstance(
                response, FileResponse
            ):
                on_end = partial(_record_stream, request, request_id, response.status_code, began)
                response.streaming_content = WatchedStream(response, on_end)
            else:
                _record(request, response.status_code, time.perf_counter() - began)
            return response
        finally:
            logs.request_id.reset(before)

    return middleware


def _id_of(request: HttpRequest) -> str:
    """The id that a proxy or the client chose, if it is safe to log; otherwise a new one."""
    given: str = request.META.get("HTTP_X_REQUEST_ID", "")
    if _VALID_ID.fullmatch(given) and not re.search(logs.TOKEN, given):
        return given
    return f"{random.getrandbits(128):032x}"  # not a secret; each fork reseeds `random`


def _record_stream(
    request: HttpRequest, request_id: str, status: int, began: float, cause: BaseException | None
) -> None:
    """Log how a stream ended. Its status was sent before that was known."""
    if cause:
        status = CLIENT_LEFT if isinstance(cause, GeneratorExit) else 500
    before = logs.request_id.set(request_id)
    try:
        if status == 500:
            logger.error("The answer was cut off", exc_info=cause)
        _record(request, status, time.perf_counter() - began)
    finally:
        logs.request_id.reset(before)


def _record(request: HttpRequest, status: int, seconds: float) -> None:
    method = request.method if request.method in _METHODS else "OTHER"
    route = _label(request.resolver_match.route) if request.resolver_match else "other"
    if settings.KOSYNKA_METRICS_TOKEN:
        metrics.record_request(method, route, status, seconds)

    if status >= 500:
        level = logging.ERROR
    else:
        level = logging.DEBUG if status == 200 and is_probe(request) else logging.INFO
    if not logger.isEnabledFor(level):
        return
    # The query, headers and body are left out, since they can hold decks and passwords.
    path = logs.scrub(request.path[:200])
    fields = {
        "method": method,
        "path": path,
        "status": status,
        "duration_ms": round(seconds * 1000, 2),
        "address": client_of(request).name,
    }
    if player := request.META.get(PLAYER_KEY):
        fields["player"] = str(player)
    if application := request.META.get(APPLICATION_KEY):
        fields["application"] = str(application)
    # Not `logger.log`, which would walk the stack to find this line.
    record = logging.LogRecord(logger.name, level, "", 0, f"{method} {path} {status}", None, None)
    record.fields = fields
    logger.handle(record)


@cache
def _label(route: str) -> str:
    """`api/v1/games/<uuid:id>/` as `/api/v1/games/{id}/`."""
    return "/" + re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", route)
