"""Finding where each deal in a file begins and ends. `parse_position` reads the deals."""

import json
import re
from collections.abc import Iterable, Iterator

from games.cli.blocks import NEARLY_A_DECK, Lookahead, block_at, faulty_part, size_of, whole_deck_at
from games.cli.entries import Entry, header_in, table_entries
from games.cli.lines import Form, Line, classified
from games.cli.reading import TOO_LONG
from games.rules import Fault, Order, UnreadableError
from games.rules.errors import quoted
from games.rules.formats import digits
from games.rules.formats.deal_numbers import XML_END
from games.rules.formats.words import SEPARATORS

_FEW_CARDS = 10
_XML = re.compile(r"<[/!?]?[a-z][a-z-]{2}|<!--|[\w-]+=", re.IGNORECASE)
_JSON_STRING = re.compile(r'"(?:[^"\\]|\\.)*"?')
_JSON_PART = re.compile(r'[\[\]{}"]')
_MOST_LINES = 5_000  # of one JSON object, of one fault, and of what is kept of an XML file


def split_deals(lines: Iterable[str], order: Order = Order.ROWS) -> Iterator[Entry]:
    """Each entry as soon as its end is known.

    Consecutive lines that look nothing like a deal are reported together, as one fault. They are
    not reported at all around a solver's printout, or above a table.
    """
    source = iter(lines)
    unreadable: Entry | None = None
    printed: Entry | None = None
    for block, entry in _entries(Lookahead(classified(source)), order):
        first = block[0]
        if first.form is Form.HEADER and (header := header_in(first.text)):
            yield from table_entries(header, source, first.number, order)
            return
        if printed and _is_remark(block, entry, printed):
            continue
        if entry.fault and _is_unlike_a_deal(block):
            if unreadable and _is_same_fault(unreadable, entry):
                unreadable = unreadable._replace(last_line=entry.last_line)
                continue
            if unreadable:
                yield unreadable
            unreadable = (
                entry if _is_bare_number(entry) or not first.cards else _no_deal(entry, first)
            )
            continue
        printed = entry if _is_printout(first) else None
        if unreadable and (not printed or _is_bare_number(unreadable)):
            yield unreadable
        unreadable = None
        yield entry
    if unreadable:
        yield unreadable


def _entries(lines: Lookahead, order: Order) -> Iterator[tuple[list[Line], Entry]]:
    def read(block: list[Line]) -> Entry:
        text = "\n".join(line.text for line in block)
        return Entry(block[0].number, block[-1].number).read(text, order)

    while first := lines.at(0):
        if first.form is Form.JSON:
            block = _json_block(lines)
            yield from ((block, entry) for entry in _json_entries(block, order))
        elif first.form is Form.XML:
            block = _xml_block(lines)
            yield block, read(block)
        elif first.form is Form.TOO_LONG:
            yield lines.take(1), Entry(first.number, first.number, fault=TOO_LONG)
        elif SEPARATORS.fullmatch(first.text):
            lines.take(1)  # the brackets of a list
        else:
            block = block_at(lines, 0)
            if (entry := read(block)).fault:
                part = faulty_part(lines, block, lambda later: not read(later).fault)
                block = max(part, whole_deck_at(lines), key=len)
                entry = read(block)
            yield lines.take(len(block)), entry


def _is_unlike_a_deal(block: list[Line]) -> bool:
    return block[0].form in (Form.CARDS, Form.PROSE) and size_of(block) < _FEW_CARDS


def _is_same_fault(earlier: Entry, entry: Entry) -> bool:
    """Endless input must not be read in silence, so one fault covers only so many lines."""
    is_near = entry.last_line - earlier.first_line < _MOST_LINES
    return is_near and _is_bare_number(earlier) == _is_bare_number(entry)


def _is_bare_number(entry: Entry) -> bool:
    return entry.fault.startswith(Fault.NO_SCHEME.partition("{")[0])


def _no_deal(entry: Entry, line: Line) -> Entry:
    """For a line with a card or two: "not a deal" says more than a list of fifty missing cards."""
    return entry._replace(fault=str(UnreadableError((Fault.NOT_A_DEAL, quoted(line.text)))))


def _is_printout(line: Line) -> bool:
    return line.form is Form.NUMBERED or bool(
        ":" in line.text and digits.PRINTOUT.search(line.text)
    )


def _is_remark(block: list[Line], entry: Entry, printed: Entry) -> bool:
    """Whether `block` is only more of the `printed` deal's printout, such as a drawing of it."""
    first, labels = block[0], [line.label for line in block if line.label]
    if first.form not in (Form.CARDS, Form.PROSE) and labels != ["foundation"]:
        return False
    if _is_printout(first) or digits.digits_of(first.text):
        return False
    if entry.setup:
        return entry.setup == printed.setup and first.form is Form.CARDS
    is_drawing = any("+" in line.text for line in block)
    return size_of(block) < NEARLY_A_DECK or is_drawing


def _xml_block(lines: Lookahead) -> list[Line]:
    block = lines.take(1)
    while not XML_END.search(block[-1].text) and (line := lines.at(0)):
        if not _XML.match(line.text) or line.text.startswith("<?xml"):
            break
        block[_MOST_LINES:] = lines.take(1)
    return block


def _json_block(lines: Lookahead) -> list[Line]:
    """Up to the line that closes the object or, if none does, to where the next deal starts."""
    block: list[Line] = []
    depth = 0
    while (depth > 0 or not block) and len(block) < _MOST_LINES and (line := lines.at(0)):
        is_new = block and line.form is Form.JSON and line.indent <= block[0].indent
        if is_new or not _JSON_PART.search(line.text):
            break
        block += lines.take(1)
        outline = _JSON_STRING.sub("", line.text)
        depth += outline.count("{") - outline.count("}")
    return block


def _json_entries(block: list[Line], order: Order) -> Iterator[Entry]:
    """A list may hold several objects, even on one line."""
    entry = Entry(block[0].number, block[-1].number)
    text = "\n".join(line.text for line in block).lstrip("[ ").rstrip("], ")
    try:
        rows = json.loads(f"[{text}]")
    except json.JSONDecodeError as error:
        yield entry._replace(fault=f"Not valid JSON at line {block[error.lineno - 1].number}.")
    except (RecursionError, ValueError):
        yield entry.read(text, order)
    else:
        for row in rows:
            yield entry.read(text if len(rows) == 1 else json.dumps(row), order)
