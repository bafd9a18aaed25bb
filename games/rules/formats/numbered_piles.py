"""Klondike-Solver's printout: `0:` the waste, `1:` to `7:` the columns, `8:` the stock, and then
the foundations. Each pile runs from its top, and `-` stands before a face-down card.
"""

import re

from games.rules.errors import Fault, UnreadableError, quoted
from games.rules.formats.piles import HEIGHTS, Piles, Setup
from games.rules.formats.words import ColumnWord, words_of

LABEL = re.compile(r"(?<!\S)(1[0-2]|[0-9]):(?![0-9]+(?:[:\s]|$))")
_WASTE, _STOCK, _FOUNDATIONS = 0, 8, range(9, 13)


def read(text: str) -> Setup | None:
    piles: dict[int, str] = {}
    repeats = 0
    # The other lines are the program's remarks.
    for line in filter(LABEL.match, text.splitlines()):
        _, *parts = LABEL.split(line.partition("Minimum Moves")[0])
        numbers = list(map(int, parts[::2]))
        repeats += numbers.count(1)
        piles.update(zip(numbers, parts[1::2], strict=True))
    if len(piles) < len(HEIGHTS):
        return None
    if repeats > 1:
        raise UnreadableError((Fault.SEVERAL_DEALS, str(repeats)))
    if missing := set(HEIGHTS) - piles.keys():
        raise UnreadableError((Fault.COLUMN_COUNT, str(len(HEIGHTS) - len(missing))))
    # People number columns too, and write them from the bottom.
    if _STOCK not in piles or (_WASTE not in piles and "-" not in text):
        raise UnreadableError((Fault.STRAY_LINE, quoted(f"1:{piles.get(1, '')}")))

    def words(number: int) -> list[str]:
        return words_of(piles.get(number, "").replace("-", " "))

    columns = [_column(piles.get(number, "")) for number in HEIGHTS]
    foundations = [word for number in _FOUNDATIONS for word in words(number)]
    return Piles(columns, words(_STOCK), words(_WASTE)[::-1], foundations).setup()


def _column(text: str) -> list[ColumnWord]:
    up, _, down = text.partition("-")
    face_down = [ColumnWord(word, True) for word in words_of(down.replace("-", " "))]
    return [*map(ColumnWord, words_of(up)), *face_down][::-1]
