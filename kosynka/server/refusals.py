"""Requests that the server refuses before Django sees them, answered as problem documents."""

import logging

from django.conf import settings
from django.utils import translation
from gunicorn.http import errors

from kosynka.http import metrics
from kosynka.http.handlers import server_problem
from kosynka.http.observing import logger, new_request_id
from kosynka.http.problems import Code, Problem

MAX_LINE = 8190  # the request line, and each header; the most that gunicorn allows
MAX_HEADERS = 100
MAX_HEAD = 128 * 1024


class UnfinishedRequestError(Exception):
    """Its deadline passed, or its client stopped sending, before all of it had come."""


class BodyTooLargeError(Exception):
    """Outside the API, which refuses its own."""


class CrowdedError(Exception):
    """Its client has too many requests waiting."""


_OUR_FAULT = (errors.InvalidResponseHeader, errors.InvalidResponseHeaderName)
_THEIR_FAULT = (errors.ParseException, UnfinishedRequestError, BodyTooLargeError, CrowdedError)


def refusal(error: Exception, address: str) -> bytes:
    """Log the error and return the whole HTTP response. Neither quotes the request."""
    theirs = isinstance(error, _THEIR_FAULT) and not isinstance(error, _OUR_FAULT)
    # The request's own Accept-Language was never read; the thread still has the last one's.
    with translation.override("en"):
        problem = _problem(error) if theirs else server_problem()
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


def _problem(error: Exception) -> Problem:
    if isinstance(error, BodyTooLargeError):
        return Problem(Code.TOO_LARGE, "A form may be 1 MiB at most.")
    if isinstance(error, CrowdedError):
        return Problem(Code.UNAVAILABLE, "Too many requests are waiting. Try again.", retry_after=2)
    return Problem.invalid({"request": [_cause(error)]})


def _cause(error: Exception) -> str:
    match error:
        case UnfinishedRequestError():
            return "The request did not arrive whole in time."
        case errors.LimitRequestLine():
            return f"The request line, with its URL, may be {MAX_LINE} bytes at most."
        case errors.LimitRequestHeaders():
            return (
                f"A request may have {MAX_HEADERS} headers of {MAX_LINE} bytes at most, "
                f"and {MAX_HEAD // 1024} KiB in all."
            )
        case errors.InvalidHeader() | errors.InvalidHeaderName() | errors.ObsoleteFolding():
            return "A header is malformed, missing or repeated."
        case errors.UnsupportedTransferCoding():
            return "Transfer-Encoding may only be chunked."
        case errors.ExpectationFailed():
            return "Expect may only be 100-continue."
    return "The request is not valid HTTP/1.1."
