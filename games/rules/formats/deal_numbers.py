"""Deals by their numbers in other programs: `pysolfc:24`, `Game: 1`, a Green Felt address."""

import re
from collections.abc import Callable
from typing import NamedTuple

from games.rules.board import deal
from games.rules.cards import Cards
from games.rules.errors import Fault, UnreadableError
from games.rules.formats import shuffles
from games.rules.formats.digits import LONGEST_NUMBER
from games.rules.formats.piles import Setup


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
_GREEN_FELT = re.compile(r"(?:https?://)?(?:www\.)?greenfelt\.net/(?:klondike\w*/?)?\?(\S*)")
# Plain, in thousands, or in PySol's groups of five. So `1-100` is not deal 1100.
_NUMBER = re.compile(r"#?(?:[0-9]+|[0-9]{1,3}(?:[ ,_][0-9]{3})+|[0-9]{5}(?:-[0-9]{5})+)")
_QUOTES = "\"'`“”«»<>,; \t"


def read(text: str) -> Setup | None:
    if named := scheme_and_number(text):
        return numbered(*named)
    text = text.strip(_QUOTES).lower()
    unknown = _NAMED.fullmatch(text)
    number = unknown[2] if unknown and " " not in unknown[1] else text
    if _NUMBER.fullmatch(number) and len(digits := re.sub(r"\D", "", number)) <= LONGEST_NUMBER:
        raise UnreadableError((Fault.NO_SCHEME, ", ".join(f"{name}:{digits}" for name in SCHEMES)))
    return None


def scheme_and_number(text: str) -> tuple[str, str] | None:
    """What `text` says, if it names a scheme. The number is not checked."""
    text = text.strip(_QUOTES).lower()
    if address := _GREEN_FELT.fullmatch(text):
        game = re.search(r"(?:^|[&;])game=([^&#]*)", address[1])
        return "greenfelt", game[1] if game else ""
    if (named := _NAMED.fullmatch(text)) and (name := _NAMES.get(re.sub("[ _-]", "", named[1]))):
        return name, named[2]
    return None


def numbered(name: str, number: str) -> Setup:
    prefix = "ms" if name == "pysolfc" and number.startswith("ms") else ""
    least, most, shuffle = _PYSOLFC_MS if prefix else SCHEMES[name]
    number = number.removeprefix(prefix)
    digits = re.sub(r"\D", "", number) if _NUMBER.fullmatch(number) else ""
    if not (0 < len(digits) <= LONGEST_NUMBER and least <= int(digits) <= most):
        raise UnreadableError((Fault.NO_SUCH_NUMBER, f"{name}:{prefix}{least} … {prefix}{most}"))
    return Setup(deal(shuffle(int(digits))))
