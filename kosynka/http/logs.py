"""Log lines, as JSON or as text, with the request's id, and with tokens and decks removed."""

import json
import logging
import re
import time
import traceback
from contextvars import ContextVar
from functools import lru_cache
from typing import Any

from django import db
from django.conf import settings

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)

TOKEN = r"ks[aek]_[\w-]+"  # a player's token or an application's key
# A token, or a run of cards as the API writes them or the database packs them.
_SECRET = re.compile(TOKEN + r"|(?:(?:10|[A2-9TJQK])[CDHS][\W_]{0,4}){7,}")
# Any other error's message may quote a password or a board, so only its kind is logged.
_QUOTABLE = (
    AttributeError,
    ImportError,
    NameError,
    OSError,
    db.InterfaceError,
    db.OperationalError,
    db.ProgrammingError,
)
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_to_json = json.JSONEncoder(default=str, check_circular=False).encode


class JsonFormatter(logging.Formatter):
    """One object a line. A record's `fields`, given through `extra`, become keys of it."""

    def format(self, record: logging.LogRecord) -> str:
        return _to_json(_entry(record))


class TextFormatter(logging.Formatter):
    """The same fields as one line of text, for a terminal."""

    def format(self, record: logging.LogRecord) -> str:
        entry = _entry(record)
        del entry["logger"], entry["pid"]
        trace = entry.pop("exception", None)
        words = [entry.pop("time")[11:19], entry.pop("level").ljust(7), entry.pop("message")]
        words += [f"{name}={value}" for name, value in entry.items() if f"{value}" not in words[2]]
        line = _CONTROLS.sub(lambda control: ascii(control[0])[1:-1], " ".join(words))
        return f"{line}\n{trace}" if trace else line


def scrub(text: str) -> str:
    return _SECRET.sub("[hidden]", text)


def has_traceback(record: logging.LogRecord) -> bool:
    """A filter for Django's line about a failed request, which otherwise repeats our own."""
    return bool(record.exc_info)


def _entry(record: logging.LogRecord) -> dict[str, Any]:
    entry = {
        "time": f"{_second(int(record.created))}.{int(record.msecs):03}Z",
        "level": record.levelname.lower(),
        "logger": record.name,
        "pid": record.process,
        "message": scrub(record.getMessage()),
    }
    if current := request_id.get():
        entry["request_id"] = current
    entry.update(getattr(record, "fields", ()))
    if record.exc_info and record.exc_info[1]:
        entry["exception"] = scrub(_trace(record.exc_info[1]))
    return entry


@lru_cache(maxsize=1)
def _second(moment: int) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(moment))


def _trace(last: BaseException) -> str:
    if settings.DEBUG:
        return "".join(traceback.format_exception(last))
    chain: list[BaseException] = []
    error: BaseException | None = last
    while error is not None and error not in chain:
        chain.append(error)
        error = error.__cause__ or error.__context__
    return "\n\nwhich led to:\n\n".join(_frames_and_kind(link) for link in reversed(chain))


def _frames_and_kind(error: BaseException) -> str:
    kind = f"{type(error).__module__}.{type(error).__qualname__}".removeprefix("builtins.")
    if isinstance(error, _QUOTABLE):
        kind += ": " + str(error).partition("\n")[0]
    return "".join(traceback.format_tb(error.__traceback__)) + kind
