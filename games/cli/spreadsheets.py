"""CSV and TSV files with a `deck` column, and perhaps `draw` and `passes`."""

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

from games.cli.entries import Entry
from games.rules import Order
from games.rules.cards import plain

_COMMENT = re.compile(r"\s*(#(?!\d)|//|```)")  # `#1` is more likely a row's number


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
    """One for each row under `header`. A quoted cell may hold a board of several lines."""
    rows = csv.reader(
        (f"{line}\n" for line in lines), delimiter=header.delimiter, skipinitialspace=True
    )
    while True:
        first = header_line + rows.line_num + 1
        try:
            row = next(rows)
        except StopIteration:
            return
        except csv.Error:
            yield Entry(first, header_line + rows.line_num, fault="A quote is never closed.")
            continue
        if "deck" in _names(row):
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


def _names(row: list[str]) -> list[str]:
    return [plain(cell).strip().lower() for cell in row]
