"""Deals by their numbers in other programs.

The forms are `pysolfc:24`, `Game: 1`, a Green Felt address and KPatience's saved games.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from games.rules.board import deal
from games.rules.cards import Cards
from games.rules.errors import Fault, UnreadableError
from games.rules.formats import shuffles
from games.rules.formats.digits import LONGEST_NUMBER
from games.rules.formats.piles import Setup, with_options


class Scheme(NamedTuple):
    least: int
    most: int
    shuffle: Callable[[int], Cards]


SCHEMES = {
    "greenfelt": Scheme(1, 2**31 - 2, shuffles.greenfelt),
    "klondike-solver": Scheme(0, 2**31 - 1, shuffles.klondike_solver),
    "kpatience": Scheme(1, 2**31 - 1, shuffles.kpatience),
    "pysolfc": Scheme(1, 10**20, shuffles.pysolfc),
    "solvitaire": Scheme(0, 2**31 - 1, shuffles.solvitaire),
}
_PYSOLFC_MS = Scheme(1, 2**33 - 1, shuffles.pysolfc_ms)
_NAMES = {name.replace("-", ""): name for name in SCHEMES} | {
    "game": "klondike-solver",
    "kpat": "kpatience",
    "pysol": "pysolfc",
}
_NAMED = re.compile(r"([a-z][a-z _-]{0,20}):[ \t]*([^:\n]{0,200})")
# Plain, in thousands, or in PySol's groups of five. So `1-100` is not deal 1100.
_NUMBER = re.compile(r"#?(?:[0-9]+|[0-9]{1,3}(?:[ ,_][0-9]{3})+|[0-9]{5}(?:-[0-9]{5})+)")
_QUOTES = "\"'`“”«»<>,; \t"

_GREEN_FELT = re.compile(r"(?:https?://)?(?:www\.)?greenfelt\.net/(?:(klondike\w*)/?)?\?(\S*)")
_GREEN_FELT_DRAWS = {"klondike": "1", "klondike3": "3"}

XML_START = re.compile(r"<\?xml|<kpat-game|<dealer|<!DOCTYPE", re.IGNORECASE)
XML_END = re.compile("</kpat-game|</dealer")
_XML_ROOT = re.compile(r"<(?:kpat-game|dealer)\s[^<>]*")
_XML_ATTRIBUTE = re.compile(r"""\s([\w-]+)\s*=\s*["']([^"']*)""")
# Klondike's ids in KPatience's older format, and the draw that each implies.
_KPATIENCE_IDS = {"0": "1", "13": "3", "18": None}


class DealNumber(NamedTuple):
    """A scheme's name, and a number and a draw as they were written."""

    scheme: str
    number: str
    draw: str | None = None

    def checked(self) -> tuple[str, Cards]:
        """The number's usual spelling, such as `pysolfc:24`, and its deck."""
        prefix = "ms" if self.scheme == "pysolfc" and self.number.startswith("ms") else ""
        least, most, shuffle = _PYSOLFC_MS if prefix else SCHEMES[self.scheme]
        start, digits = f"{self.scheme}:{prefix}", _digits_in(self.number.removeprefix(prefix))
        if not (digits and least <= int(digits) <= most):
            raise UnreadableError((Fault.NO_SUCH_NUMBER, f"{start}{least} … {prefix}{most}"))
        return f"{start}{int(digits)}", shuffle(int(digits))


def read(text: str) -> Setup | None:
    if named := number_in(text):
        return with_options(Setup(deal(named.checked()[1])), named.draw)
    if digits := number_without_scheme(text):
        raise UnreadableError((Fault.NO_SCHEME, ", ".join(f"{name}:{digits}" for name in SCHEMES)))
    return None


def number_in(text: str) -> DealNumber | None:
    """The number in any of this module's forms. Raises `UnreadableError` for other XML."""
    return _saved_by_kpatience(text) if XML_START.match(text) else scheme_and_number(text)


def scheme_and_number(text: str) -> DealNumber | None:
    """What `text` says, if it names a scheme or is an address. The number is not checked."""
    text = text.strip(_QUOTES).lower()
    if address := _GREEN_FELT.fullmatch(text):
        game = re.search(r"(?:^|[&;])game=([^&#]*)", address[2])
        return DealNumber("greenfelt", game[1] if game else "", _GREEN_FELT_DRAWS.get(address[1]))
    if (named := _NAMED.fullmatch(text)) and (name := _NAMES.get(re.sub("[ _-]", "", named[1]))):
        return DealNumber(name, named[2])
    return None


def number_without_scheme(text: str) -> str:
    """The digits of a bare number, or of one after a word and a colon, as in `microsoft:5`."""
    text = text.strip(_QUOTES).lower()
    named = _NAMED.fullmatch(text)
    return _digits_in(named[2] if named and " " not in named[1] else text)


def _digits_in(number: str) -> str:
    digits = re.sub(r"\D", "", number) if _NUMBER.fullmatch(number) else ""
    return digits if len(digits) <= LONGEST_NUMBER else ""


def _saved_by_kpatience(text: str) -> DealNumber:
    """The root element's attributes give the deal, so the XML need not be parsed."""
    root = _XML_ROOT.search(text)
    attributes = dict(_XML_ATTRIBUTE.findall(root[0])) if root else {}
    if attributes.get("game-type") == "klondike" and "deal-number" in attributes:
        return DealNumber(
            "kpatience", attributes["deal-number"], attributes.get("game-type-options")
        )
    if attributes.get("id") in _KPATIENCE_IDS and "number" in attributes:
        draw = attributes.get("options") or _KPATIENCE_IDS[attributes["id"]]
        return DealNumber("kpatience", attributes["number"], draw)
    raise UnreadableError((Fault.NOT_KPATIENCE, ""))
