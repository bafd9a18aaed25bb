"""From a file's bytes to its lines as they come, however an editor or a shell saved it."""

import codecs
import re
import sys
from collections.abc import Iterable, Iterator
from itertools import chain

from games.rules.formats.words import LINE_END

LONGEST_LINE = 65_536
STANDARD_INPUT = "-"
_CHUNK = 1 << 16
# UTF-32 first: its little-endian mark starts with UTF-16's.
_MARKS = {
    "utf-32": (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE),
    "utf-16": (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE),
}
_NOT_UTF_8 = re.compile("[\udc80-\udcff]")
_PICKLE = re.compile(rb"\x80[\x02-\x05]|[UX].{1,4}PySol", re.DOTALL)


class UnreadableFileError(Exception):
    pass


def name_of(file: str) -> str:
    return "standard input" if file == STANDARD_INPUT else file


def read_lines(file: str) -> Iterator[str]:
    """A line over `LONGEST_LINE` is cut short, but is still over it."""
    chunks = _chunks(file)
    start = b""
    while len(start) < len(codecs.BOM_UTF32) and (chunk := next(chunks, b"")):
        start += chunk
    encoding = _encoding(start)
    text = start.decode(encoding, "replace")
    # A stray zero spoils only its own line.
    if text.count("\0") > 2 + len(text) // 1000 or _PICKLE.match(start):
        advice = "Save the deals as a text file, or write a deal's number, as in pysolfc:24."
        raise UnreadableFileError(f"{name_of(file)} is not plain text. {advice}")
    errors = "surrogateescape" if encoding == "utf-8" else "replace"
    for line in _split(codecs.iterdecode(chain([start], chunks), encoding, errors)):
        if not line.isascii() and _NOT_UTF_8.search(line):
            # Windows' Western code page has its quotes and its no-break space in the same places.
            yield line.encode(errors="surrogateescape").decode("cp1251", "replace").strip("\x1a")
        else:
            yield line.lstrip("\ufeff").strip("\x1a")  # Windows' `copy` adds that mark of the end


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


def _encoding(start: bytes) -> str:
    for encoding, marks in _MARKS.items():
        if start.startswith(marks):
            return encoding
    # UTF-16 without a mark: the high byte of nearly every character is zero.
    for encoding, high_bytes in (("utf-16-le", start[1::2]), ("utf-16-be", start[::2])):
        if high_bytes.count(0) > len(start) // 4:
            return encoding
    return "utf-8"


def _split(pieces: Iterable[str]) -> Iterator[str]:
    unfinished = returns = ""
    for piece in pieces:
        text = returns + piece
        # The next piece may bring the line feed that belongs to these.
        returns = "\r\r" if text.endswith("\r\r") else "\r" if text.endswith("\r") else ""
        *lines, unfinished = LINE_END.split(unfinished + text.removesuffix(returns))
        yield from lines
        unfinished = unfinished[: LONGEST_LINE + 1]
    if unfinished:
        yield unfinished
