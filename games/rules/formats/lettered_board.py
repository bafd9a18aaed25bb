"""MinimalKlondike's drawing of a deal: columns under `F` to `L`, and `+` before a face-up card.

Row by row, and then through the stock, its cards are in dealing order. So the spaces that line the
columns up are not needed, and may have been lost in pasting.
"""

import re

from games.rules.board import deal
from games.rules.errors import Fault, UnreadableError
from games.rules.formats.piles import HEIGHTS, Setup
from games.rules.formats.words import deck_of, words_of

HEADING = re.compile(r"\bA\s+B\s+C\s+D\s+E\b|\bF\s+G\s+H\s+I\s+J\s+K\s+L\b", re.IGNORECASE)
FACE_UP = re.compile(r"(?<![^\s\"'])\+(?=\w)")
_ROW_LENGTHS = HEIGHTS[::-1]


def read(text: str) -> Setup | None:
    if len(FACE_UP.findall(text)) < 2:
        return None
    before, *rows = map(words_of, HEADING.sub(" ", text).split("+"))
    # In a fresh deal each row starts with its only face-up card, and the stock follows the last.
    if before or len(rows) != len(_ROW_LENGTHS) or list(map(len, rows[:-1])) != _ROW_LENGTHS[:-1]:
        raise UnreadableError((Fault.NOT_A_LETTERED_DEAL, ""))
    return Setup(deal(deck_of([word for row in rows for word in row])))
