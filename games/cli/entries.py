"""The entries of a file, each a deal or an error in its place, and those of a CSV or TSV file."""

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

from games.cli.reading import LONGEST_LINE, TOO_LONG
from games.rules import Order, Setup, UnreadableError, parse_position
from games.rules.cards import plain
from games.rules.formats.piles import with_options

_COMMENT = re.compile(r"\s*(#(?!\d)|//|```)")  # `#1` is more likely a row's number


class Entry(NamedTuple):
    """A `setup`, or else a `fault`: why there is none. `file` is given when several are read."""

    first_line: int
    last_line: int
    setup: Setup | None = None
    fault: str = ""
    file: str = ""

    @property
    def place(self) -> str:
        first, last = self.first_line, self.last_line
        lines = f"line {first}" if first == last else f"lines {first}-{last}"
        return f"{self.file}, {lines}" if self.file else lines

    def read(self, text: str, order: Order, draw: str = "", passes: str = "") -> "Entry":
        """This entry with what `text` says, and the draw and passes from other cells of its row."""
        try:
            setup = parse_position(text, order)
            if draw or passes:
                setup = with_options(setup, draw, passes)
        except UnreadableError as error:
            return self._replace(fault=str(error))
        return Entry(self.first_line, self.last_line, setup)


class Header(NamedTuple):
    delimiter: str
    names: list[str]


def header_in(line: str) -> Header | None:
    if "deck" not in line.lower() or re.match(r"\s*([\[{]|//|#(?![,;\t]))", line):
        return None
    for delimiter in "\t;,|":
        names = _names(next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)))
        if "deck" in names:
            return Header(delimiter, names)
    return None


def table_entries(
    header: Header, lines: Iterator[str], header_line: int, order: Order
) -> Iterator[Entry]:
    """An entry for each row under `header`, which has `deck` and perhaps `draw` and `passes`.

    A quoted cell may hold a board of several lines.
    """
    rows = csv.reader(map(_row_text, lines), delimiter=header.delimiter, skipinitialspace=True)
    while True:
        first = header_line + rows.line_num + 1
        try:
            row = next(rows)
        except StopIteration:
            return
        except csv.Error:
            yield Entry(first, header_line + rows.line_num, fault="A quote is never closed.")
            continue
        if row == [TOO_LONG]:
            yield Entry(first, first, fault=TOO_LONG)
        elif "deck" in _names(row):
            header = header._replace(names=_names(row))
        elif plain("".join(row)).strip("-: \t") and not _COMMENT.match(row[0]):
            cells = dict(zip(header.names, row, strict=False))
            entry = Entry(first, header_line + rows.line_num)
            if "".join(row[len(header.names) :]).strip():
                yield entry._replace(
                    fault="More cells than the header has. Put quotes round a deck."
                )
            else:
                deck, draw, passes = (cells.get(name, "") for name in ("deck", "draw", "passes"))
                yield entry.read(deck, order, draw, passes)


def _row_text(line: str) -> str:
    # A line that was cut short may leave a quote open, and the reader would wait for its end.
    return f"{line if len(line) <= LONGEST_LINE else TOO_LONG}\n"


def _names(row: list[str]) -> list[str]:
    return [plain(cell).strip().lower() for cell in row]
