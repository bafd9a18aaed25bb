"""What comes along with a pasted deal and is no part of it."""

import re

from games.rules.cards import BY_CODE, plain
from games.rules.formats.words import UNKNOWN_CARD, words_of

LINE_END = re.compile("\r\n|\r\r\n|[\n\r\x85\u2028\u2029]")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_QUOTATION = re.compile(r"^>[> ]*")  # the margin of a reply to a letter
# Markdown's fences, and the line by which a spreadsheet names its separator.
_DECORATION = re.compile(r"```\w*|sep=.?")
_STRING_OR_COMMENT = re.compile(r'"(?:[^"\\]|\\.)*"?|(?<!\S)(##(?!\S)|#|//)')
_NEARLY_A_DECK = 51


def without_comments(text: str) -> str:
    """The lines of `text`, each `bare`."""
    return "\n".join(map(bare, LINE_END.split(text))).strip()


def bare(line: str) -> str:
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
