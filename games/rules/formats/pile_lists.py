"""Boards written as a list of piles, which have names, numbers or no labels at all."""

import re
from collections.abc import Sequence

from games.rules.cards import ALL_CARDS
from games.rules.errors import Fault, UnreadableError, quoted
from games.rules.formats.piles import (
    DEALT,
    HEIGHTS,
    STOCK_SIZE,
    Piles,
    Setup,
    as_dealt,
    cut_into_columns,
    with_options,
)
from games.rules.formats.words import ColumnWord, deck_of, marked, words_of

NAME_LABEL = re.compile(
    r"\b(stock|waste|foundation ?[1-4]|tableau ?[1-7]|draw ?count)[ \t]*:", re.IGNORECASE
)
NUMBER_LABEL = re.compile(r"(?<!\S)(1[0-2]|[0-9]):(?![0-9]+(?:[:\s]|$))")
_WASTE, _STOCK, _FOUNDATIONS = 0, 8, range(9, 13)

_PILE_ENDS = ("\n", r"[\])}]", "[;|/]", ",", "\t", "  ")
_COLUMN_MARKS = [depth < height - 1 for height in HEIGHTS for depth in range(height)]
_ROWS = HEIGHTS[:0:-1]  # how our own order starts when it is written as it is dealt
_COUNT = len(HEIGHTS)  # of columns
_PILE_COUNTS = range(_COUNT - 1, _COUNT + 3)  # some may be empty; a stock and a waste may be there


def read_named(text: str) -> Setup | None:
    """sigoden/klondike's piles, each named and from its bottom. Empty ones are left out."""
    before, *parts = NAME_LABEL.split(text)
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

    columns = [_named_column(piles.get(f"tableau{number}", "")) for number in HEIGHTS]
    foundations = [word for number in "1234" for word in words(f"foundation{number}")]
    setup = Piles(columns, words("stock")[::-1], words("waste"), foundations).setup()
    return with_options(setup, piles.get("drawcount"))


def _named_column(text: str) -> list[ColumnWord]:
    """`|` stands before the first face-up card."""
    down, _, up = text.partition("|")
    return [*(ColumnWord(word, True) for word in words_of(down)), *map(ColumnWord, words_of(up))]


def read_numbered(text: str) -> Setup | None:
    """Klondike-Solver's printout: `0:` the waste, `1:` to `7:` the columns, `8:` the stock, and
    then the foundations. Each pile runs from its top, and `-` stands before a face-down card.
    """
    piles: dict[int, str] = {}
    repeats = 0
    # The other lines are the program's remarks.
    for line in filter(NUMBER_LABEL.match, text.splitlines()):
        _, *parts = NUMBER_LABEL.split(line.partition("Minimum Moves")[0])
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

    columns = [_numbered_column(piles.get(number, "")) for number in HEIGHTS]
    foundations = [word for number in _FOUNDATIONS for word in words(number)]
    return Piles(columns, words(_STOCK), words(_WASTE)[::-1], foundations).setup()


def _numbered_column(text: str) -> list[ColumnWord]:
    up, _, down = text.partition("-")
    face_down = [ColumnWord(word, True) for word in words_of(down.replace("-", " "))]
    return [*map(ColumnWord, words_of(up)), *face_down][::-1]


def read_unlabelled(text: str) -> Setup | None:
    """Columns of 1 to 7 cards from the bottom, and a stock as it is drawn."""
    cards = marked(text)
    if len(cards) > 2 * len(ALL_CARDS):
        return None
    for pile_end in _PILE_ENDS:
        piles = _split(text, pile_end)
        for columns, rest in ((piles[:_COUNT], piles[_COUNT:]), (piles[-_COUNT:], piles[:-_COUNT])):
            if as_dealt(columns) or (as_dealt(columns[::-1]) and _are_marked(columns[::-1])):
                return _setup(columns, [card for pile in rest for card in pile])

    # Pasted into a field of one line, a board keeps only its marks.
    for dealt, stock in ((cards[:DEALT], cards[DEALT:]), (cards[STOCK_SIZE:], cards[:STOCK_SIZE])):
        if len(cards) == len(ALL_CARDS) and _are_marked([dealt]):
            return _setup(cut_into_columns(dealt), stock)

    sizes = [len(pile) for pile in _split(text, "\n")]
    if _look_like_piles(sizes):
        deck_of([card.word for card in cards])
        raise UnreadableError((Fault.UNLABELLED_PILES, ", ".join(map(str, sizes))))
    return None


def _split(text: str, pile_end: str) -> list[list[ColumnWord]]:
    return [pile for part in re.split(pile_end, text) if part.strip() and (pile := marked(part))]


def _are_marked(columns: Sequence[Sequence[ColumnWord]]) -> bool:
    return [card.is_marked_down for column in columns for card in column] == _COLUMN_MARKS


def _setup(columns: Sequence[Sequence[ColumnWord]], stock: Sequence[ColumnWord]) -> Setup:
    return Piles(columns, [card.word for card in stock]).setup()


def _look_like_piles(sizes: list[int]) -> bool:
    """About a line for each pile, and too uneven for a list that was wrapped or set out in rows."""
    if len(sizes) not in _PILE_COUNTS or sizes[: len(_ROWS)] == _ROWS:
        return False
    return len(set(sizes)) > 3 and max(sizes[:-1]) - min(sizes[:-1]) > 2
