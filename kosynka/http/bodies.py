"""The parser of request bodies: a small JSON object whose values any database can store."""

import json
import math
import re
from collections.abc import Mapping
from typing import IO, Any, NoReturn

from django.utils.translation import gettext as _
from rest_framework.parsers import BaseParser
from rest_framework.request import Request

from kosynka.http.problems import Code, Problem

MAX_BYTES = 64 * 1024
MAX_DEPTH = 8
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


class JsonObjectParser(BaseParser):
    """A blank body is `{}`, whatever its type. Raises a 400, 413 or 415 `Problem`."""

    media_type = "application/json"

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> dict[str, Any]:
        assert parser_context
        request = parser_context["request"]
        raw = _read(stream, int(request.META.get("CONTENT_LENGTH") or 0))
        if not raw.removeprefix(b"\xef\xbb\xbf").strip():
            return {}
        _check_type(request)
        body = _decode(raw)
        if not isinstance(body, dict):
            _refuse(_("The body must be a JSON object."))
        for name, value in body.items():
            _check_value(name, "body", 1)
            _check_value(value, name, 1)
        return body


def request_data(request: Request) -> Mapping[str, Any]:
    """`request.data`, but also for a chunked body, which Django and DRF take for an empty one.

    `kosynka serve` gives every body a length. Other WSGI servers may not.
    """
    meta = request.META
    if meta.get("CONTENT_LENGTH") or "HTTP_TRANSFER_ENCODING" not in meta:
        return request.data
    if not meta.get("wsgi.input_terminated"):
        _refuse(_("This server cannot read a chunked body. Send Content-Length."))
    return JsonObjectParser().parse(meta["wsgi.input"], parser_context={"request": request})


def _read(stream: IO[bytes], declared_length: int) -> bytes:
    try:
        raw = stream.read(MAX_BYTES + 1) if declared_length <= MAX_BYTES else b""
    except (OSError, ValueError):
        _refuse(_("The body did not arrive whole."))
    if max(declared_length, len(raw)) > MAX_BYTES:
        raise Problem(Code.TOO_LARGE, _("A body may be 64 KiB at most."))
    if len(raw) < declared_length:
        _refuse(_("The body did not arrive whole."))
    return raw


def _decode(raw: bytes) -> object:
    try:
        return json.loads(raw.decode("utf-8-sig"))
    except UnicodeDecodeError:
        _refuse(_("The body is not UTF-8."))
    except json.JSONDecodeError as error:
        where = {"line": error.lineno, "column": error.colno}
        _refuse(_("The body is not JSON: see line %(line)d, column %(column)d.") % where)
    except RecursionError:
        _refuse(_("The body is nested too deeply."))
    except ValueError:
        _refuse(_("A number is out of range."))


def _check_type(request: Request) -> None:
    kind = request.content_type.partition(";")[0].strip().lower() or "application/json"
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
