"""The outermost middleware: each request gets an id, a log line and a place in the metrics."""

import logging
import random
import re
import time
from functools import cache
from http import HTTPMethod

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from kosynka.http import logs, metrics
from kosynka.http.addresses import client_of
from kosynka.http.middleware import Handler
from kosynka.http.paths import is_probe

logger = logging.getLogger("kosynka.requests")

PLAYER_KEY = "kosynka.player"  # where in `request.META` a view leaves the caller's id

_METHODS = frozenset(HTTPMethod.__members__)
_SANE_ID = re.compile(r"[A-Za-z0-9_-]{8,64}")


def observe(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        began, request_id = time.perf_counter(), _id_of(request)
        before = logs.request_id.set(request_id)
        try:
            response = get_response(request)
            response["X-Request-ID"] = request_id
            _record(request, response, time.perf_counter() - began)
            return response
        finally:
            logs.request_id.reset(before)

    return middleware


def new_request_id() -> str:
    return f"{random.getrandbits(128):032x}"  # no secret, and `random` is reseeded by a fork


def _id_of(request: HttpRequest) -> str:
    """The id that a proxy or the client chose, if it is fit for a log; otherwise a new one."""
    given: str = request.META.get("HTTP_X_REQUEST_ID", "")
    return given if _SANE_ID.fullmatch(given) and "ksk_" not in given else new_request_id()


def _record(request: HttpRequest, response: HttpResponse, seconds: float) -> None:
    method = request.method if request.method in _METHODS else "OTHER"
    route = _label(request.resolver_match.route) if request.resolver_match else "other"
    status = response.status_code
    if settings.KOSYNKA_METRICS_TOKEN:
        metrics.record_request(method, route, status, seconds)

    if status >= 500:
        level = logging.ERROR
    else:
        level = logging.DEBUG if status == 200 and is_probe(request) else logging.INFO
    if not logger.isEnabledFor(level):
        return
    # Never the query, a header or the body: that is where decks and passwords travel.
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
    # Not `logger.log`, which would walk the stack to find this line.
    record = logging.LogRecord(logger.name, level, "", 0, f"{method} {path} {status}", None, None)
    record.fields = fields
    logger.handle(record)


@cache
def _label(route: str) -> str:
    """`api/v1/games/<uuid:id>/` as `/api/v1/games/{id}/`."""
    return "/" + re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", route)
