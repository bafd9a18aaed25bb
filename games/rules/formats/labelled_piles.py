"""The piles of sigoden/klondike, each named and from its bottom. Empty ones are left out."""

import re

from games.rules.errors import Fault, UnreadableError, quoted
from games.rules.formats.piles import HEIGHTS, Piles, Setup, with_options
from games.rules.formats.words import ColumnWord, words_of

LABEL = re.compile(
    r"\b(stock|waste|foundation ?[1-4]|tableau ?[1-7]|draw ?count)[ \t]*:", re.IGNORECASE
)


def read(text: str) -> Setup | None:
    before, *parts = LABEL.split(text)
    labels = [label.lower().replace(" ", "") for label in parts[::2]]
    if set(labels) <= {"waste"}:
        return None
    if words_of(before):
        raise UnreadableError((Fault.STRAY_LINE, quoted(before.strip())))
    if (most := max(map(labels.count, set(labels)))) > 1:
        raise UnreadableError((Fault.SEVERAL_DEALS, str(most)))
    piles = dict(zip(labels, parts[1::2], strict=True))
    # Other programs put a `Stock:` line over bare columns, and may run it the other way.
    stray = piles.get("stock", "").strip().splitlines()[1:]
    if stray and not any(label.startswith("tableau") for label in labels):
        raise UnreadableError((Fault.STRAY_LINE, quoted(stray[0])))

    def words(label: str) -> list[str]:
        return words_of(piles.get(label, "").replace("|", " "))

    columns = [_column(piles.get(f"tableau{number}", "")) for number in HEIGHTS]
    foundations = [word for number in "1234" for word in words(f"foundation{number}")]
    setup = Piles(columns, words("stock")[::-1], words("waste"), foundations).setup()
    return with_options(setup, piles.get("drawcount"))


def _column(text: str) -> list[ColumnWord]:
    """`|` stands before the first face-up card."""
    down, _, up = text.partition("|")
    return [*(ColumnWord(word, True) for word in words_of(down)), *map(ColumnWord, words_of(up))]
