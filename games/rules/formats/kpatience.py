"""KPatience's saved game. The number on its root gives the deal, so no XML is parsed."""

import re

from games.rules.errors import Fault, UnreadableError
from games.rules.formats import deal_numbers
from games.rules.formats.piles import Setup, with_options

START = re.compile(r"<\?xml|<kpat-game|<!DOCTYPE", re.IGNORECASE)
_ROOT = re.compile(r"<kpat-game\s[^<>]*")
_ATTRIBUTE = re.compile(r"""\s([\w-]+)\s*=\s*["']([^"']*)""")


def read(text: str) -> Setup | None:
    if not START.match(text):
        return None
    root = _ROOT.search(text)
    attributes = dict(_ATTRIBUTE.findall(root[0])) if root else {}
    if attributes.get("game-type") != "klondike" or "deal-number" not in attributes:
        raise UnreadableError((Fault.NOT_KPATIENCE, ""))
    setup = deal_numbers.numbered("kpatience", attributes["deal-number"])
    return with_options(setup, attributes.get("game-type-options"))
