"""Where DRF's, Django's and the database's errors all become problem documents."""

import logging
import sys
from collections.abc import Iterator
from typing import Any

from django.core.exceptions import DisallowedHost, SuspiciousOperation, TooManyFieldsSent
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views import defaults
from rest_framework import exceptions

from kosynka.http.addresses import client_of
from kosynka.http.limits.requests import count_request
from kosynka.http.paths import is_api
from kosynka.http.problems import Code, Problem

logger = logging.getLogger(__name__)

_OUTAGES = (OperationalError, InterfaceError)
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


def database_problem(error: BaseException) -> Problem:
    # Later lines quote the statement and its values.
    logger.warning("The database is unavailable: %s", str(error).partition("\n")[0])
    return Problem(
        Code.UNAVAILABLE, _("The database is busy or out of reach. Try again."), retry_after=2
    )


def server_problem() -> Problem:
    return Problem(Code.SERVER_ERROR, _("Something went wrong on our side."))


def expected_error(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    """The answer to a problem or to a database that is down, outside DRF. None for a bug."""
    if isinstance(error, _OUTAGES):
        error = database_problem(error)
    if not isinstance(error, Problem):
        return None
    return error.response() if is_api(request) else _page(error)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if is_api(request):
        return _unreadable(exception).response()
    # Django reports a session that it could not save as the client's fault.
    cause: BaseException | None = exception
    while cause and not isinstance(cause, _OUTAGES):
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
    """A problem for a person in a browser."""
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
        case exceptions.ValidationError(detail=dict() as by_field):
            return Problem.invalid(
                {name: list(_messages(found)) for name, found in by_field.items()}
            )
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
        case SuspiciousOperation():
            return _unreadable(error)
        case OperationalError() | InterfaceError():
            return database_problem(error)
    logger.error("Unhandled error", exc_info=error)
    return server_problem()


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


def _unreadable(error: Exception) -> Problem:
    if isinstance(error, DisallowedHost):
        return Problem.invalid({"Host": [_("This server does not answer to that host name.")]})
    if isinstance(error, TooManyFieldsSent):
        return Problem.invalid({"query": [_("Too many query parameters.")]})
    return Problem.invalid({"request": [_("The request cannot be read.")]})
