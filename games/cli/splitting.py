"""Finding where each deal in a text begins and ends. `parse_deck` reads the deals themselves."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from games.rules import ALL_CARDS, DRAWS, Card, Cards, UnreadableError, parse_deck
from games.rules.cards import respell
from games.rules.decks import read_cards
from games.rules.formats import PYSOL_LABEL, SEPARATORS

LONGEST_LINE = 65_536
_DECK = len(ALL_CARDS)
_NEARLY_A_DECK = 40
_SLIPS = 2  # how many extra or repeated cards still make a mistyped deal, and not two deals
_MOST_JSON_LINES = 500
_LINE_END = re.compile("\r\n|\r\r\n|[\n\r\x85\u2028\u2029]")
# With Markdown's fences, and the line by which a spreadsheet names its separator.
_COMMENT = re.compile(r"(^|\s)(#|//).*|^(```\w*|sep=.?)$")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_NOTHING_PLAYED = re.compile(r"(foundations?|waste)\s*:([\s,;0-]|[CDHS]-0)*", re.IGNORECASE)
_OPENS_OBJECT = re.compile(r'\[?\s*\{\s*("[^"]*"\s*:|$)')
_JSON_STRING = re.compile(r'"(?:[^"\\]|\\.)*"?')
_JSON_PART = re.compile(r'[\[\]{}"]')


class Entry(NamedTuple):
    """A deal, or the `fault` in what stands in its place. Only a JSON row has its own `draw`."""

    first_line: int
    last_line: int
    deck: Cards = ()
    draw: int | None = None
    fault: str = ""

    @property
    def place(self) -> str:
        first, last = self.first_line, self.last_line
        return f"line {first}" if first == last else f"lines {first}-{last}"


class Line(NamedTuple):
    number: int
    text: str
    cards: list[Card]
    size: float  # in cards: a digit is a third of one
    labels: set[str]

    @property
    def stands_alone(self) -> bool:
        return self.size > _DECK - _SLIPS or bool(_OPENS_OBJECT.match(self.text))


def split_deals(text: str) -> Iterator[Entry]:
    """Every line but blank ones and comments belongs to exactly one entry."""
    lines, at = list(_lines(text)), 0
    while at < len(lines):
        if len((line := lines[at]).text) > LONGEST_LINE:
            block = [line]
            fault = f"Over {LONGEST_LINE} characters. Write one deal on a line."
            yield Entry(line.number, line.number, fault=fault)
        elif _OPENS_OBJECT.match(line.text):
            block = _json_block(lines, at)
            yield from _json_entries(block)
        else:
            block = _block(lines, at)
            if (entry := _entry(block)).fault:
                block = _faulty_part(lines, at, block)
                entry = _entry(block)
            if SEPARATORS.sub("", line.text):
                yield entry
        at += len(block)


def _lines(text: str) -> Iterator[Line]:
    for number, whole in enumerate(_LINE_END.split(text), 1):
        if len(whole) > LONGEST_LINE:
            yield Line(number, whole, [], _DECK, set())
            continue
        line = _TERMINAL_COLOUR.sub("", whole).replace("\ufeff", "").strip()
        if not _OPENS_OBJECT.match(line) and '":' not in line:
            line = _COMMENT.sub("", line)
        # Such a line may open a board or close it, and tells nothing either way.
        if _NOTHING_PLAYED.fullmatch(line):
            continue
        bare = SEPARATORS.sub("", line)
        if bare.isdecimal():
            yield Line(number, line, [], len(bare) / 3, set())
        elif respell(bare) or re.search(r"[\[\]{}]", line):
            labels = {label.lower().rstrip("s") for label in PYSOL_LABEL.findall(line)}
            cards, _ = read_cards(line.replace(":", " "))
            yield Line(number, line, cards, len(cards), labels)


def _block(lines: list[Line], at: int) -> list[Line]:
    """The lines from `at` on that would make up one deal."""
    block = [lines[at]]
    size, labels = block[0].size, set(block[0].labels)
    if not (size or labels) or (block[0].stands_alone and not labels):
        return block
    for line in lines[at + 1 : at + 4 * _DECK]:
        if round(3 * size) >= 3 * _DECK or line.stands_alone or line.labels & labels:
            break
        block.append(line)
        size, labels = size + line.size, labels | line.labels
    return block


def _faulty_part(lines: list[Line], at: int, block: list[Line]) -> list[Line]:
    """The start of an unreadable block: as much of it as looks like one mistyped deal."""
    part, cards = block[:1], list(block[0].cards)
    for later, line in enumerate(block[1:], at + 1):
        cards += line.cards
        is_too_much = sum(taken.size for taken in part) + line.size > _DECK + _SLIPS
        if is_too_much or len(cards) - len(set(cards)) > _SLIPS:
            break
        # A board's columns must not pass for a deal once its `Foundations:` line is left out.
        is_board = any(taken.labels for taken in part)
        if not is_board and not _entry(_block(lines, later)).fault:
            break
        part.append(line)
    is_in_rows = len(part) > 2 and len({line.size for line in part[:-1]}) == 1
    is_nearly_whole = sum(line.size for line in part) >= _NEARLY_A_DECK
    return part if is_in_rows or is_nearly_whole or part[0].labels else part[:1]


def _entry(block: list[Line]) -> Entry:
    return _parsed(Entry(block[0].number, block[-1].number), "\n".join(line.text for line in block))


def _parsed(entry: Entry, text: str) -> Entry:
    try:
        return entry._replace(deck=parse_deck(text))
    except UnreadableError as error:
        return entry._replace(fault=str(error))


def _json_block(lines: list[Line], at: int) -> list[Line]:
    """Up to the line that closes the object or, if none does, to where the next deal starts."""
    block: list[Line] = []
    depth = 0
    for line in lines[at : at + _MOST_JSON_LINES]:
        is_inside = _JSON_PART.search(line.text) and not _OPENS_OBJECT.match(line.text)
        if block and (depth <= 0 or not is_inside):
            break
        block.append(line)
        outline = _JSON_STRING.sub("", line.text)
        depth += outline.count("{") - outline.count("}")
    return block


def _json_entries(block: list[Line]) -> Iterator[Entry]:
    """Solvitaire's deals, and rows with a `deck` such as `--json` writes. A list may hold them."""
    entry = Entry(block[0].number, block[-1].number)
    text = "\n".join(line.text for line in block).lstrip("[ ").rstrip("], ")
    try:
        rows = json.loads(f"[{text}]")
    except json.JSONDecodeError as error:
        yield entry._replace(fault=f"Not valid JSON at line {block[error.lineno - 1].number}.")
        return
    except (RecursionError, ValueError):
        yield _parsed(entry, text)
        return
    for row in rows:
        if not (isinstance(row, dict) and "deck" in row):
            yield _parsed(entry, json.dumps(row))
        elif (draw := row.get("draw")) not in (None, *DRAWS, *map(str, DRAWS)):
            yield entry._replace(fault='The "draw" must be 1 or 3.')
        else:
            deck = row["deck"]
            text = deck if isinstance(deck, str) else json.dumps(deck, ensure_ascii=False)
            yield _parsed(entry._replace(draw=draw and int(draw)), text)
