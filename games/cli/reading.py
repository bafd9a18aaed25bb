"""From a file's bytes to text, however an editor or a shell saved it."""

import codecs
import sys
from pathlib import Path

from django.core.management import CommandError

MOST_MIB, MOST_LINES = 64, 1_000_000
# UTF-32 first: its little-endian mark starts with UTF-16's.
_MARKS = {
    "utf-32": (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE),
    "utf-16": (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE),
}


def read_text(file: str) -> str:
    """The text of `file`, or of standard input for `-`. Raises `CommandError`."""
    name, most = "standard input" if file == "-" else file, MOST_MIB << 20
    try:
        if file != "-":
            with Path(file).open("rb") as stream:
                data = stream.read(most + 1)
        else:
            data = sys.stdin.buffer.read(most + 1) if sys.stdin else b""
    except OSError as error:
        raise CommandError(f"cannot read {name}: {error.strerror}.") from None
    if len(data) > most:
        raise CommandError(f"{name} is over {MOST_MIB} MiB. Split it into smaller files.")
    text = _decode(data)
    # A stray zero spoils only its own line.
    if text.count("\0") > 2 + len(text) // 1000:
        raise CommandError(f"{name} is not plain text. Save the deals as a text file.")
    if max(text.count("\n"), text.count("\r")) > MOST_LINES:
        raise CommandError(f"{name} has over {MOST_LINES:,} lines. Split it into smaller files.")
    return text.rstrip("\x1a")  # the end-of-file mark that Windows' `copy` adds


def _decode(data: bytes) -> str:
    for encoding, marks in _MARKS.items():
        if data.startswith(marks):
            return data.decode(encoding, "replace")
    # UTF-16 without a mark: the high byte of nearly every character is zero.
    for encoding, high_bytes in (("utf-16-le", data[1::2]), ("utf-16-be", data[::2])):
        if high_bytes.count(0) > len(data) // 4:
            return data.decode(encoding, "replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        # Line by line, so that one damaged line does not spoil the suit signs in the others.
        return "".join(map(_decode_line, data.splitlines(keepends=True)))


def _decode_line(line: bytes) -> str:
    try:
        return line.decode("utf-8-sig")
    except UnicodeDecodeError:
        # Windows' Western code page has its quotes and its no-break space in the same places.
        return line.decode("cp1251", "replace")
