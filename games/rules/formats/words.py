"""From text to words that should each be a card, without the comments and margins around them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from games.rules.cards import BY_CODE, Cards, plain, respell, whole_deck
from games.rules.errors import Fault, UnreadableError

SEPARATORS = re.compile(r"""[\s,;"'`“”„‘’«»()\[\]{}<>]+""")
UNKNOWN_CARD = re.compile(r"\?+|(?:##)+")
_CODE = re.compile("([A2-9TJQK][CDHS])")

LINE_END = re.compile("\r\n|\r\r\n|[\n\r\x85\u2028\u2029]")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_QUOTATION = re.compile(r"^>[> ]*")  # the margin of quoted email
# Markdown's fences, and the line by which a spreadsheet names its separator.
_DECORATION = re.compile(r"```\w*|sep=.?")
_STRING_OR_COMMENT = re.compile(r'"(?:[^"\\]|\\.)*"?|(?<!\S)(##(?!\S)|#|//)')
_NEARLY_A_DECK = 51


class ColumnWord(NamedTuple):
    """A word in a column, not yet checked to be a card."""

    word: str
    is_marked_down: bool = False


def words_of(text: str) -> list[str]:
    """Each card as its code, and whatever else stands among them as it was typed."""
    words = []
    for typed in SEPARATORS.split(text):
        if typed in BY_CODE:
            words.append(typed)
        elif respelt := respell(typed):
            parts = _CODE.split(respelt)
            # A single card's code inside a word is a coincidence, such as the JS in "json".
            is_cards = len(parts) > 3 or respelt in BY_CODE
            words += filter(None, parts) if is_cards else [typed]
    return words


def marked(text: str) -> list[ColumnWord]:
    """The words of `text`, of which those in `<…>` are face down."""
    return [
        ColumnWord(word, part.startswith("<"))
        for part in re.split("(<[^>]*>?)", text)
        for word in words_of(part)
    ]


def deck_of(words: Sequence[str]) -> Cards:
    """The cards, if `words` are each card once. Otherwise raises `UnreadableError`."""
    unreadable = [word for word in words if word not in BY_CODE]
    if unknown := [word for word in unreadable if UNKNOWN_CARD.fullmatch(word)]:
        raise UnreadableError((Fault.UNKNOWN_CARDS, unknown[0][:2]))
    return whole_deck([BY_CODE[word] for word in words if word in BY_CODE], unreadable)


def without_comments(text: str) -> str:
    return "\n".join(map(clean_line, LINE_END.split(text))).strip()


def clean_line(line: str) -> str:
    """`line` without its comment, which follows `#` or `//`, its colours and its margins."""
    line = _QUOTATION.sub("", plain(_TERMINAL_COLOUR.sub("", line)).strip())
    if "#" in line or "//" in line:
        marks = [match for match in _STRING_OR_COMMENT.finditer(line) if match[1]]
        end = next((mark.start() for mark in marks if mark[1] != "##"), len(line))
        if marks and marks[0].start() < end and not _is_cards(line[:end], marks[0].start()):
            end = marks[0].start()
        line = line[:end].strip()
    return "" if _DECORATION.fullmatch(line) else line


def _is_cards(line: str, first_mark: int) -> bool:
    """Whether `##` stands for unknown cards here, and does not start a comment."""
    before, after = words_of(line[:first_mark]), words_of(line[first_mark + 2 :].replace("|", " "))
    if not (before or after) or not all(w in BY_CODE or UNKNOWN_CARD.fullmatch(w) for w in after):
        return False
    return all(sum(word in BY_CODE for word in side) <= _NEARLY_A_DECK for side in (before, after))
