"""Turns every error into a problem document: our services', DRF's, Django's and the database's."""

import logging
import sqlite3
import sys
from collections.abc import Iterator
from functools import singledispatch
from typing import Any

from django.core.exceptions import (
    BadRequest,
    DisallowedHost,
    PermissionDenied,
    SuspiciousOperation,
    TooManyFieldsSent,
)
from django.db import InterfaceError, InternalError, OperationalError
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.html import format_html
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views import defaults
from rest_framework import exceptions

from kosynka.errors import BusyError, ForbiddenError, InvalidError, NotFoundError, ServiceError
from kosynka.http.addresses import client_of
from kosynka.http.limits.requests import count_request
from kosynka.http.problems import Code, ErrorCode, Problem
from kosynka.http.url_parts import is_api

logger = logging.getLogger(__name__)

# For DRF's errors, which have only a status: the first code listed with that status.
_BY_STATUS = {code.status: code for code in reversed(Code) if code.status != 409}
_READ_ONLY, _IDLE_TOO_LONG = "25006", "25P03"  # PostgreSQL's codes for a refused transaction
_PAGE = """<!doctype html>
<html lang="{language}">
<meta name="viewport" content="width=device-width">
<title>{title}</title>
<body style="font-family: system-ui, sans-serif; margin: 15vh auto; max-width: 32em; padding: 1em">
<h1>{title}</h1>
<p>{detail}</p>
"""


def handle_exception(error: Exception, context: dict[str, Any]) -> HttpResponse:
    return _as_problem(error).response()


@singledispatch
def problem_for(error: ServiceError) -> Problem:
    """The problem document for a service's error. Apps register their own error classes."""
    logger.error("An error class has no problem code", exc_info=error)
    return server_problem()


def register_code(error_class: type[ServiceError], code: ErrorCode) -> None:
    """Answer errors of this class with `code`, and with their text as the detail."""
    problem_for.register(error_class, lambda error: Problem(code, str(error)))


register_code(NotFoundError, Code.NOT_FOUND)
register_code(ForbiddenError, Code.FORBIDDEN)


@problem_for.register
def _invalid(error: InvalidError) -> Problem:
    return Problem.invalid({error.field: error.messages})


@problem_for.register
def _busy(error: BusyError) -> Problem:
    return Problem(Code.UNAVAILABLE, _("The server is busy. Try again."), retry_after=1)


def is_outage(error: BaseException | None) -> bool:
    """Whether the database is down. SQLite's `OperationalError` for bad SQL is a bug instead."""
    if isinstance(error, InternalError):
        return getattr(error.__cause__, "sqlstate", None) in (_READ_ONLY, _IDLE_TOO_LONG)
    if not isinstance(error, OperationalError | InterfaceError):
        return False
    return getattr(error.__cause__, "sqlite_errorcode", None) != sqlite3.SQLITE_ERROR


def database_problem(error: BaseException) -> Problem:
    # Only the first line is logged, because later ones quote the statement and its values.
    logger.warning("The database is unavailable: %s", str(error).partition("\n")[0])
    return Problem(
        Code.UNAVAILABLE, _("The database is busy or out of reach. Try again."), retry_after=2
    )


def server_problem() -> Problem:
    return Problem(Code.SERVER_ERROR, _("Something went wrong on our side."))


def expected_error(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    """The response to a known error or an outage in a view outside DRF. None for a bug."""
    if error and is_outage(error):
        error = database_problem(error)
    elif isinstance(error, ServiceError):
        error = problem_for(error)
    if not isinstance(error, Problem):
        return None
    return error.response() if is_api(request) else _page(error)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if is_api(request):
        return _malformed_request(exception).response()
    # Django reports a session that it could not save as the client's fault.
    cause: BaseException | None = exception
    while cause and not is_outage(cause):
        cause = cause.__context__
    return expected_error(request, cause) or defaults.bad_request(request, exception)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if not is_api(request):
        return defaults.page_not_found(request, exception)
    try:
        count_request(client_of(request).limited_as)
    except Problem as throttled:
        return throttled.response()
    return Problem(Code.NOT_FOUND, _("No such route. GET /api/v1/ lists them.")).response()


def server_error(request: HttpRequest) -> HttpResponse:
    if response := expected_error(request, sys.exception()):
        return response
    return server_problem().response() if is_api(request) else defaults.server_error(request)


def _page(problem: Problem) -> HttpResponse:
    """A problem as an HTML page."""
    response = problem.response()
    response["Content-Type"] = "text/html; charset=utf-8"
    response.content = format_html(
        _PAGE, language=get_language(), title=problem.code.heading, detail=problem.detail
    )
    return response


def _as_problem(error: Exception) -> Problem:
    match error:
        case Problem():
            return error
        case ServiceError():
            return problem_for(error)
        case exceptions.ValidationError(detail=dict() as by_field):
            return Problem.invalid(
                {name: list(_messages(found)) for name, found in by_field.items()}
            )
        case exceptions.ValidationError(detail=found):
            return Problem.invalid({"body": list(_messages(found))})
        case exceptions.NotAuthenticated():
            return Problem(Code.UNAUTHENTICATED, _("Send a token: Authorization: Bearer <token>."))
        case exceptions.MethodNotAllowed():
            return Problem(
                Code.METHOD_NOT_ALLOWED, _("The Allow header lists this route's methods.")
            )
        case exceptions.NotAcceptable():
            return Problem(
                Code.NOT_ACCEPTABLE, _("The Accept header rules out this route's format.")
            )
        case exceptions.AuthenticationFailed():
            return Problem(Code.UNAUTHENTICATED, str(error.detail))
        case exceptions.APIException(status_code=status) if status != 500:
            return _by_status(status, " ".join(_messages(error.detail)), getattr(error, "wait", 1))
        # Django's messages are not passed on: they may name the model that was searched.
        case Http404():
            return Problem(Code.NOT_FOUND, _("There is no such thing."))
        case PermissionDenied():
            return Problem(Code.FORBIDDEN, _("You may not do that."))
        case SuspiciousOperation() | BadRequest():
            return _malformed_request(error)
        case _ if is_outage(error):
            return database_problem(error)
    logger.error("Unhandled error", exc_info=error)
    return server_problem()


def _by_status(status: int, detail: str, wait: int | None) -> Problem:
    """The problem for one of DRF's errors. A status with no code of its own is kept."""
    code = _BY_STATUS.get(status, Code.INVALID if status < 500 else Code.SERVER_ERROR)
    extra: dict[str, Any] = {"errors": {"request": [detail]}} if code is Code.INVALID else {}
    retry_after = (wait or 1) if status in (429, 503) else None
    return Problem(code, detail, retry_after=retry_after, status=status, **extra)


def _messages(found: Any, path: tuple[object, ...] = ()) -> Iterator[str]:
    """A field's messages as a flat list; one from inside a list says where, as in `[3].card`."""
    if isinstance(found, str):
        place = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in path)
        place = place.removesuffix(".body")
        yield f"{place}: {found}" if place else str(found)
    elif isinstance(found, dict):
        for name, inner in found.items():
            yield from _messages(inner, (*path, name))
    else:
        for index, inner in enumerate(found):
            yield from _messages(inner, (*path, index) if isinstance(inner, dict) else path)


def _malformed_request(error: Exception) -> Problem:
    if isinstance(error, DisallowedHost):
        return Problem.invalid({"Host": [_("This server does not answer to that host name.")]})
    if isinstance(error, TooManyFieldsSent):
        return Problem.invalid({"query": [_("Too many query parameters.")]})
    return Problem.invalid({"request": [_("The request cannot be read.")]})
