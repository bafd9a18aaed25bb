"""The lines that make up one deal, when it is written over several."""

from collections.abc import Callable, Iterator

from games.cli.lines import DECK, Form, Line
from games.rules.cards import BY_CODE
from games.rules.formats import digits
from games.rules.formats.piles import HEIGHTS
from games.rules.formats.words import words_of

NEARLY_A_DECK = 40
_BOARDS = (Form.TALON, Form.LABELLED, Form.NUMBERED)
_PARTS = (Form.CARDS, Form.PROSE, *_BOARDS)
_MOST_TYPOS = 2  # how many extra or repeated cards still make a mistyped deal, and not two deals
_MOST_LINES = 4 * DECK


class Lookahead:
    """Lines that are read only as far as they are looked at."""

    def __init__(self, lines: Iterator[Line]) -> None:
        self._lines, self._ahead = lines, list[Line]()

    def at(self, offset: int) -> Line | None:
        while len(self._ahead) <= offset and (line := next(self._lines, None)):
            self._ahead.append(line)
        return self._ahead[offset] if offset < len(self._ahead) else None

    def take(self, count: int) -> list[Line]:
        """Remove and return lines that have been looked at."""
        taken, self._ahead = self._ahead[:count], self._ahead[count:]
        return taken


def block_at(lines: Lookahead, offset: int) -> list[Line]:
    """The lines from `offset` on that would make up one deal."""
    first = lines.at(offset)
    block = [first] if first else []
    if first and _opens_a_block(first):
        while len(block) < _MOST_LINES and (size_of(block) < DECK or _forms(block)):
            line = lines.at(offset + len(block))
            if not (line and _continues(block, line)):
                break
            block.append(line)
    return block


def whole_deck_at(lines: Lookahead) -> list[Line]:
    """The next lines, whatever else they say, if together they hold each card once.

    They are one deal even if it cannot be read. Split up, each part would get an error that lists
    the other parts' cards as missing.
    """
    block: list[Line] = []
    cards: list[str] = []
    while len(block) < _MOST_LINES and (line := lines.at(len(block))) and line.form in _PARTS:
        block.append(line)
        cards += line.cards or [word for word in words_of(line.text) if word in BY_CODE]
        if not cards or len(set(cards)) < len(cards):
            break
        if len(cards) == DECK:
            return block
    return []


def faulty_part(
    lines: Lookahead, block: list[Line], is_readable: Callable[[list[Line]], bool]
) -> list[Line]:
    """The start of an unreadable block: as much of it as looks like one mistyped deal."""
    part = block[:1]
    for offset, line in enumerate(block[1:], 1):
        if _forms(part):
            # A board's columns must not pass for a deal once its `Foundations:` line is left out.
            return block
        if size_of([*part, line]) > DECK + _MOST_TYPOS:
            break
        later = block_at(lines, offset)
        if size_of(later) >= DECK and is_readable(later):
            break
        part.append(line)
    is_in_rows = len(part) > 2 and len({line.size for line in part[:-1]}) == 1
    return part if is_in_rows or size_of(part) >= NEARLY_A_DECK else part[:1]


def size_of(block: list[Line]) -> float:
    """In cards. A digit is a third of one, so the sum is rounded to thirds."""
    return round(3 * sum(line.size for line in block)) / 3


def _opens_a_block(line: Line) -> bool:
    if line.form is not Form.CARDS:
        return line.form in _BOARDS
    numerals = digits.digits_of(line.text)
    return digits.could_start_a_deal(numerals) if numerals else bool(line.size or line.text == ":")


def _continues(block: list[Line], line: Line) -> bool:
    if line.form not in _PARTS or digits.PRINTOUT.search(line.text):
        return False
    if line.label and line.label in {earlier.label for earlier in block}:
        return False
    if len(_forms([*block, line]) - {None}) > 1:
        return False
    if size_of(block) < DECK:
        return _repeats([*block, line]) <= _MOST_TYPOS
    # Every card is there, but empty piles and the draw may follow.
    columns = sum(not earlier.label for earlier in block)
    return not line.size if line.label else line.text == ":" and columns < len(HEIGHTS)


def _forms(block: list[Line]) -> set[Form | None]:
    """The forms of the labelled lines. `Waste:` belongs to two, and is given as None."""
    return {None if line.label == "waste" else line.form for line in block if line.label}


def _repeats(block: list[Line]) -> int:
    cards = [card for line in block for card in line.cards if card[0] not in "?#"]
    return len(cards) - len(set(cards))
