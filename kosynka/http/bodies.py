"""The one reader of request bodies: a small JSON object that any database can store."""

import json
import math
import re
from typing import Any, NoReturn

from django.http import HttpRequest
from django.utils.translation import gettext as _
from gunicorn.http.errors import ParseException

from kosynka.http.problems import Code, Problem

MAX_BYTES = 64 * 1024
MAX_DEPTH = 8
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def read_json(request: HttpRequest) -> dict[str, Any]:
    """The body as a dict; an empty body is `{}`. Raises a 400, 413 or 415 `Problem`."""
    raw = _read(request)
    if not raw.removeprefix(b"\xef\xbb\xbf").strip():
        return {}
    _check_type(request)
    try:
        body = json.loads(raw.decode("utf-8-sig"))
    except UnicodeDecodeError:
        _refuse(_("The body is not UTF-8."))
    except json.JSONDecodeError as error:
        where = {"line": error.lineno, "column": error.colno}
        _refuse(_("The body is not JSON: see line %(line)d, column %(column)d.") % where)
    except RecursionError:
        _refuse(_("The body is nested too deeply."))
    except ValueError:
        _refuse(_("A number is out of range."))
    if not isinstance(body, dict):
        _refuse(_("The body must be a JSON object."))
    for name, value in body.items():
        _check_value(name, "body", 1)
        _check_value(value, name, 1)
    return body


def _read(request: HttpRequest) -> bytes:
    declared = request.META.get("CONTENT_LENGTH")
    try:
        if declared:
            length = int(declared)
            raw = request.read(length) if length <= MAX_BYTES else b""
        elif "HTTP_TRANSFER_ENCODING" not in request.META:
            return b""
        elif request.META.get("wsgi.input_terminated"):
            # Django takes a body without a length for empty, so a chunked one is read directly.
            raw = request.META["wsgi.input"].read(MAX_BYTES + 1)
            length = len(raw)
        else:
            _refuse(_("This server cannot read a chunked body. Send Content-Length."))
    except (OSError, ValueError, ParseException):
        _refuse(_("The body did not arrive whole."))
    if length > MAX_BYTES:
        raise Problem(Code.TOO_LARGE, _("A body may be 64 KiB at most."))
    if len(raw) != length:
        _refuse(_("The body did not arrive whole."))
    return raw


def _check_type(request: HttpRequest) -> None:
    kind = request.content_type or "application/json"
    is_json = kind == "application/json" or kind.endswith("+json")
    if not is_json or request.META.get("HTTP_CONTENT_ENCODING", "identity") != "identity":
        raise Problem(
            Code.UNSUPPORTED_MEDIA_TYPE,
            _("Send uncompressed JSON, with Content-Type: application/json."),
        )


def _check_value(value: object, field: str, depth: int) -> None:
    if isinstance(value, str):
        if _UNSTORABLE.search(value):
            _refuse(_("Text may not hold a NUL character or half of a surrogate pair."), field)
    elif isinstance(value, float):
        if not math.isfinite(value):
            _refuse(_("A number is out of range."), field)
    elif isinstance(value, dict | list):
        if depth >= MAX_DEPTH:
            _refuse(_("The body is nested too deeply."), field)
        for inner in [*value, *value.values()] if isinstance(value, dict) else value:
            _check_value(inner, field, depth + 1)


def _refuse(message: str, field: str = "body") -> NoReturn:
    raise Problem.invalid({field: [message]}) from None
