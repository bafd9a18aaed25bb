"""Requests that gunicorn refuses before Django sees them, answered as problem documents."""

import logging

from django.conf import settings
from django.utils import translation
from gunicorn.http import errors

from kosynka.http import metrics
from kosynka.http.handlers import server_problem
from kosynka.http.observing import logger, new_request_id
from kosynka.http.problems import Problem

MAX_LINE = 8190  # the request line, and each header; the most that gunicorn allows
MAX_HEADERS = 100

_OUR_FAULT = (errors.InvalidResponseHeader, errors.InvalidResponseHeaderName)
_THEIR_FAULT = (
    errors.ParseException,
    errors.ChunkMissingTerminator,
    errors.InvalidChunkExtension,
    errors.InvalidChunkSize,
)


def refusal(error: Exception, address: str) -> bytes:
    """Log the error and return the whole HTTP response. Neither quotes the request."""
    theirs = isinstance(error, _THEIR_FAULT) and not isinstance(error, _OUR_FAULT)
    # The request's own Accept-Language was never read; the thread still has the last one's.
    with translation.override("en"):
        problem = Problem.invalid({"request": [_cause(error)]}) if theirs else server_problem()
        response = problem.response()
    status, request_id = response.status_code, new_request_id()
    logger.log(
        logging.INFO if theirs else logging.ERROR,
        "Refused a request: %s",
        type(error).__name__,
        exc_info=None if theirs else error,
        extra={"fields": {"request_id": request_id, "status": status, "address": address}},
    )
    metrics.REQUESTS.labels("OTHER", "other", status).inc()

    response["X-Request-ID"] = request_id
    response["Content-Length"] = len(response.content)
    response["Connection"] = "close"
    if settings.CORS_ALLOW_ALL_ORIGINS:
        response["Access-Control-Allow-Origin"] = "*"
    return f"HTTP/1.1 {status} {response.reason_phrase}\r\n".encode() + response.serialize()


def _cause(error: Exception) -> str:
    match error:
        case errors.LimitRequestLine():
            return f"The request line, with its URL, may be {MAX_LINE} bytes at most."
        case errors.LimitRequestHeaders():
            return f"A request may have {MAX_HEADERS} headers of {MAX_LINE} bytes at most."
        case errors.InvalidHeader() | errors.InvalidHeaderName() | errors.ObsoleteFolding():
            return "A header is malformed, missing or repeated."
        case errors.UnsupportedTransferCoding():
            return "Transfer-Encoding may only be chunked."
        case errors.ExpectationFailed():
            return "Expect may only be 100-continue."
    return "The request is not valid HTTP/1.1."
