"""From a file's bytes to its lines as they come, however an editor or a shell saved it."""

import codecs
import json
import re
import sys
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from games.rules.formats.words import LINE_END

LONGEST_LINE = 65_536
ENDLESS_LINE = 50_000_000  # characters, after which the rest of the file is given up
TOO_LONG = f"Over {LONGEST_LINE} characters. Write one deal on a line."
STANDARD_INPUT = "-"
_CHUNK = 1 << 16
_ASCII_IN_UTF_16 = re.compile(rb"(?:..)*?((?:[\t-~]\0){2}|(?:\0[\t-~]){2})", re.DOTALL)
_PICKLE = re.compile(rb"\x80[\x02-\x05]|[UX].{1,4}PySol", re.DOTALL)


class UnreadableFileError(Exception):
    pass


def name_of(file: str) -> str:
    return "standard input" if file == STANDARD_INPUT else file


def read_lines(file: str) -> Iterator[str]:
    """A line over `LONGEST_LINE` is given as soon as it is that long, and its rest is skipped."""
    chunks = _chunks(file)
    start = b""
    while len(start) < len(codecs.BOM_UTF32) and (chunk := next(chunks, b"")):
        start += chunk
    # This tells UTF-8, -16 and -32 apart by a byte order mark, or else by ASCII at the start.
    ascii_pair = _ASCII_IN_UTF_16.match(start)
    encoding = json.detect_encoding(ascii_pair[1] if ascii_pair else start)
    text = start.decode(encoding, "replace")
    # A stray zero spoils only its own line.
    if text.count("\0") > 2 + len(text) // 1000 or _PICKLE.match(start):
        advice = "Save the deals as UTF-8 text, or write a deal's number, as in pysolfc:24."
        raise UnreadableFileError(f"{name_of(file)} is not plain text. {advice}")
    for line in _split(codecs.iterdecode(chain([start], chunks), encoding, "windows-1251"), file):
        yield line.lstrip("\ufeff").strip("\x1a")  # Windows' `copy` ends a file with U+001A


def _as_windows_1251(error: Any) -> tuple[str, int]:
    """Windows' Western code page has its quotes and its no-break space in the same places."""
    return error.object[error.start : error.end].decode("cp1251", "replace"), error.end


codecs.register_error("windows-1251", _as_windows_1251)


def _chunks(file: str) -> Iterator[bytes]:
    if file == STANDARD_INPUT and not sys.stdin:
        return
    try:
        source = sys.stdin.fileno() if file == STANDARD_INPUT else file
        # Unbuffered, a pipe gives what it has so far, and a waiting read holds no lock at exit.
        with open(source, "rb", buffering=0, closefd=file != STANDARD_INPUT) as stream:
            while chunk := stream.read(_CHUNK):
                yield chunk
    except OSError as error:
        raise UnreadableFileError(f"cannot read {name_of(file)}: {error.strerror}.") from None


def _split(pieces: Iterable[str], file: str) -> Iterator[str]:
    unfinished = returns = ""
    skipped = 0  # characters of a line that was too long
    for piece in pieces:
        text = returns + piece
        # The next piece may bring the line feed that belongs to these.
        returns = "\r\r" if text.endswith("\r\r") else "\r" if text.endswith("\r") else ""
        *lines, unfinished = LINE_END.split(unfinished + text.removesuffix(returns))
        if skipped and lines:
            lines, skipped = lines[1:], 0
        yield from lines
        if skipped or len(unfinished) > LONGEST_LINE:
            if not skipped:
                yield unfinished
            unfinished, skipped = "", skipped + len(unfinished)
        if skipped > ENDLESS_LINE:
            raise UnreadableFileError(f"stopped reading {name_of(file)}: its line does not end.")
    if unfinished:
        yield unfinished
