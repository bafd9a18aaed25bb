"""Names that look alike, by the skeletons of Unicode's UTS #39 and its table of confusables."""

import json
import unicodedata
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from kosynka.players.usernames import without_joiners


class Skeletons(NamedTuple):
    """Two names look alike if either skeleton is the same.

    One skeleton is not enough: `I` looks like `l` and is the capital of `i`, yet `i` does not
    look like `l`.
    """

    as_written: str  # the same for `Bill` and `BiII`
    caseless: str  # the same for `маша` and `Mаша`, with a Latin M


def skeletons(name: str) -> Skeletons:
    name = without_joiners(name)
    caseless = "".join(map(_as_its_capital, unicodedata.normalize("NFD", name.casefold())))
    return Skeletons(_folded_skeleton(name), _folded_skeleton(caseless))


def _folded_skeleton(text: str) -> str:
    return _skeleton(_skeleton(text).casefold())


def _skeleton(text: str) -> str:
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", text).translate(_prototypes()))


def _as_its_capital(letter: str) -> str:
    """Use the capital if only that looks like a Latin letter, as with Cyrillic `м` and `М`."""
    if not _skeleton(letter).isascii() and _skeleton(letter.upper()).isascii():
        return letter.upper()
    return letter


@cache
def _prototypes() -> dict[int, str]:
    """Maps each confusable character to one representative of all that look like it."""
    # Read as a file, since importing the package would keep megabytes of it in every worker.
    table = json.loads((files("confusable_homoglyphs") / "confusables.json").read_bytes())
    # It lists each pair both ways round, with marks around right-to-left characters.
    alike = {
        text.strip("\u200e"): [other["c"].strip("\u200e") for other in others]
        for text, others in table.items()
    }
    return {
        ord(text): others[0]
        for text, others in alike.items()
        if len(text) == len(others) == 1
        and (len(others[0]) > 1 or len(alike[others[0]]) > 1 or others[0] < text)
    }
