"""What each line of a file looks like, which is all that splitting it into deals needs."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from games.cli.entries import header_in
from games.cli.reading import LONGEST_LINE
from games.rules import ALL_CARDS
from games.rules.cards import BY_CODE, RANKS
from games.rules.formats import digits, pile_lists, pysol
from games.rules.formats.card_list import FACE_UP_MARK, PILE_LETTERS, is_canonical
from games.rules.formats.deal_numbers import XML_START, scheme_and_number
from games.rules.formats.words import UNKNOWN_CARD, clean_line, words_of

DECK = len(ALL_CARDS)
_OPENS_OBJECT = re.compile(r'\[?\s*\{\s*("[^"]*"\s*:|$)')
_FOUNDATION = re.compile(r"foundation.*|9|1[0-2]")
_MARKS = re.compile(r"==>|<==|[-|:]|" + FACE_UP_MARK.pattern)
_MOST_TYPOS = 3


class Form(Enum):
    CARDS = auto()  # with no label: part of a list, or a column
    WHOLE = auto()  # a deal by itself
    PROSE = auto()
    TALON = auto()
    LABELLED = auto()
    NUMBERED = auto()
    JSON = auto()
    XML = auto()
    HEADER = auto()
    TOO_LONG = auto()


class Line(NamedTuple):
    number: int
    text: str
    form: Form
    size: float = 0  # in cards: a digit is a third of one
    cards: Sequence[str] = ()
    label: str = ""
    indent: int = 0


_LABELS = {
    Form.TALON: pysol.LABEL,
    Form.LABELLED: pile_lists.NAME_LABEL,
    Form.NUMBERED: pile_lists.NUMBER_LABEL,
}


def classified(lines: Iterator[str]) -> Iterator[Line]:
    """All but blank lines and comments. It never reads ahead."""
    for number, whole in enumerate(lines, 1):
        if is_canonical(whole):
            yield Line(number, whole, Form.WHOLE, DECK)
        elif len(whole) > LONGEST_LINE:
            yield Line(number, "", Form.TOO_LONG)
        elif header := header_in(whole):
            # A header of `deck` alone makes no table: the deals under it may be in any format.
            if len(header.names) > 1:
                yield Line(number, whole, Form.HEADER)
        elif (text := clean_line(whole)).strip(",;\"' \t") and not _is_heading(text):
            yield _line(number, text)._replace(indent=len(whole) - len(whole.lstrip()))


def _is_heading(text: str) -> bool:
    return text.lower() == "deal:" or bool(PILE_LETTERS.fullmatch(text))


def _line(number: int, text: str) -> Line:
    if _OPENS_OBJECT.match(text):
        return Line(number, text, Form.JSON)
    if XML_START.match(text):
        return Line(number, text, Form.XML)
    if scheme_and_number(text):
        return Line(number, text, Form.WHOLE, DECK)
    printed = digits.PRINTOUT.search(text)
    if numerals := printed[1] if printed else digits.digits_of(text):
        return _of_cards(number, text, len(numerals) / 3)

    for form, pattern in _LABELS.items():
        unquoted = text.lstrip("\"'“«")
        if match := pattern.match(unquoted):
            label = match[1].lower().replace(" ", "").replace("nalot", "talon").removesuffix("s")
            rest = unquoted[match.end() :]
            if rest.count(":") > 2:  # the whole board on one line
                return Line(number, text, Form.WHOLE, DECK)
            cards = _collected(rest) if _FOUNDATION.fullmatch(label) else _cards(_words(rest))
            return Line(number, text, form, len(cards), cards, label)

    words = _words(text)
    cards = _cards(words)
    typos = [word for word in words if word not in BY_CODE and not UNKNOWN_CARD.fullmatch(word)]
    long_words = sum(len(word) > len("10H") for word in typos)
    if long_words > len(cards) or len(typos) > max(_MOST_TYPOS, len(cards) // 3):
        return Line(number, text, Form.PROSE)
    return _of_cards(number, text, len(words) if cards else 0)._replace(cards=cards)


def _of_cards(number: int, text: str, size: float) -> Line:
    return Line(number, text, Form.WHOLE if size >= DECK - 1 else Form.CARDS, size)


def _words(text: str) -> list[str]:
    return [pysol.code_of(word) for word in words_of(_MARKS.sub(" ", text))]


def _cards(words: list[str]) -> list[str]:
    return [word for word in words if word in BY_CODE or UNKNOWN_CARD.fullmatch(word)]


def _collected(text: str) -> list[str]:
    """All the cards of the foundations whose top cards `text` gives."""
    tops = [word for word in pysol.foundation_tops(text) if word in BY_CODE]
    return list({rank + top[1] for top in tops for rank in RANKS[: RANKS.index(top[0]) + 1]})
