"""ShootMe's digits: three for each card, in dealing order. MinimalKlondike prints `Deal:` first."""

import re

from games.rules.board import deal
from games.rules.cards import ALL_CARDS, SUITS
from games.rules.errors import Fault, UnreadableError, quoted
from games.rules.formats.piles import Setup
from games.rules.formats.words import SEPARATORS

LONGEST_NUMBER = 21  # more digits than this are cards, and not a deal's number
PRINTOUT = re.compile(rf"\bdeal[ \t]*:\s*([0-9]{{{LONGEST_NUMBER + 1},}})", re.IGNORECASE)
_WRAPPED = re.compile(r"(?:\s+[0-9]+(?=[ \t]*$))*", re.MULTILINE)
_BY_DIGITS = {f"{card.rank:02}{SUITS.index(card.suit) + 1}": card for card in ALL_CARDS}
LENGTH = 3 * len(ALL_CARDS)


def read(text: str) -> Setup | None:
    digits = _printed(text) or digits_of(text)
    if len(digits) <= LONGEST_NUMBER:
        return None
    if len(digits) % 3:
        raise UnreadableError((Fault.DIGIT_COUNT, str(len(digits))))
    groups = _groups(digits)
    if wrong := [group for group in groups if group not in _BY_DIGITS]:
        raise UnreadableError((Fault.NOT_CARD_DIGITS, quoted(" ".join(wrong), 39)))
    return Setup(deal([_BY_DIGITS[group] for group in groups]))


def digits_of(text: str) -> str:
    """The digits of a text that holds nothing else."""
    digits = SEPARATORS.sub("", text)
    return digits if digits.isascii() and digits.isdecimal() else ""


def could_start_a_deal(digits: str) -> bool:
    groups = _groups(digits)
    return len(digits) > LONGEST_NUMBER or (bool(groups) and set(groups) <= _BY_DIGITS.keys())


def _printed(text: str) -> str:
    matches = list(PRINTOUT.finditer(text))
    if len(matches) > 1:
        raise UnreadableError((Fault.SEVERAL_DEALS, str(len(matches))))
    if not matches:
        return ""
    digits, rest = matches[0][1], _WRAPPED.match(text, matches[0].end())
    return digits + digits_of(rest[0]) if rest and len(digits) < LENGTH else digits


def _groups(digits: str) -> list[str]:
    return re.findall("...", digits)
