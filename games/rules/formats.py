"""The forms in which other Klondike programs write a deal. `parse_deck` tells them apart."""

import json
import re
from itertools import accumulate
from typing import NamedTuple

from games.rules.cards import ALL_CARDS, SUITS, Card, respell
from games.rules.errors import Fault, UnreadableError, quoted

SEPARATORS = re.compile(r"""[\s,;"'`“”„‘’«»()\[\]{}<>]+""")
PYSOL_LABEL = re.compile(r"\b(talon|foundations?|waste)[ \t]*:", re.IGNORECASE)
JSON_OBJECT = re.compile(r'\{\s*"[^"\n]*"\s*:')

_HEIGHTS = [1, 2, 3, 4, 5, 6, 7]
_STOCK_SIZE = len(ALL_CARDS) - sum(_HEIGHTS)
_STOCK_MARKS = [False] * _STOCK_SIZE
_COLUMN_MARKS = [depth < height - 1 for height in _HEIGHTS for depth in range(height)]
_BY_DIGITS = {f"{card.rank:02}{SUITS.index(card.suit) + 1}": card for card in ALL_CARDS}
_EMPTY_FOUNDATION = re.compile(r"[CDHS]-0|-+|0")
_PYSOL_PIECE = re.compile(r"[<>]|[^\s<>:,;]+")


class Written(NamedTuple):
    """A card in a column, as yet unread."""

    word: str
    is_marked_down: bool


class Spread(NamedTuple):
    """A deal written as it lies on the table: columns from the bottom, stock as it is drawn."""

    columns: list[list[Written]]
    stock: list[str]

    @property
    def words(self) -> list[str]:
        return [card.word for column in self.columns for card in column] + self.stock

    def in_dealing_order(self) -> list[str]:
        """Raises `UnreadableError` unless the cards lie as they were dealt."""
        heights = [len(column) for column in self.columns]
        if heights != _HEIGHTS:
            shown = ", ".join(map(str, heights[:14] or [0])) + (", …" if heights[14:] else "")
            raise UnreadableError((Fault.COLUMNS_CHANGED, shown))
        covered = [card for column in self.columns for card in column[:-1]]
        face_up = [respell(card.word) for card in covered if not card.is_marked_down]
        # Some files mark no card at all.
        if 0 < len(face_up) < len(covered):
            raise UnreadableError((Fault.TURNED_UP, " ".join(face_up)))
        rows = [column[row].word for row in range(len(heights)) for column in self.columns[row:]]
        return rows + self.stock


def digits_of(text: str) -> str | None:
    """The digits of a text that holds nothing else, and enough of them for a card."""
    # Suits are letters, so no deck of ours comes down to digits; `respell` turns 10 into T.
    digits = "".join(respell(" ".join(SEPARATORS.sub("", text))).split())
    return digits if re.fullmatch("[0-9]{3,}", digits) else None


def read_digits(digits: str) -> list[Card]:
    """ShootMe's form: three digits for each card, in dealing order."""
    if len(digits) % 3:
        raise UnreadableError((Fault.DIGIT_COUNT, str(len(digits))))
    groups = [digits[at : at + 3] for at in range(0, len(digits), 3)]
    if wrong := [group for group in groups if group not in _BY_DIGITS]:
        raise UnreadableError((Fault.NOT_CARD_DIGITS, quoted(" ".join(wrong), 39)))
    return [_BY_DIGITS[group] for group in groups]


def read_solvitaire(text: str) -> Spread | None:
    """Solvitaire's and lonelybot's JSON, or None for a text that is no JSON object."""
    text = text.replace("\ufeff", "").replace("\xa0", " ").strip()
    if not JSON_OBJECT.match(text):
        return None
    try:
        deal = json.loads(text)
    except json.JSONDecodeError as error:
        raise UnreadableError((Fault.NOT_JSON, str(error.pos + 1))) from None
    except (RecursionError, ValueError):
        raise UnreadableError((Fault.NOT_SOLVITAIRE, "")) from None
    piles, stock = deal.get("tableau piles"), deal.get("stock")
    if not isinstance(piles, list):
        raise UnreadableError((Fault.NOT_SOLVITAIRE, ""))
    for played in (deal.get("foundation"), deal.get("foundations"), deal.get("waste")):
        if isinstance(played, dict):
            played = list(played.values())
        if any(played) if isinstance(played, list) else played:
            raise UnreadableError((Fault.CARDS_PLAYED, ""))
    columns = [[Written(word, word[-1:].islower()) for word in _words(pile)] for pile in piles]
    return Spread(columns, _words(stock)[::-1])


def read_pysol(text: str) -> Spread | None:
    """PySol's board text, or None for a text that has neither its labels nor its marks."""
    if not PYSOL_LABEL.search(text):
        # Read as a plain deck, a board that has lost its label would be another deal.
        marks = [card.is_marked_down for card in _pysol_cards(text)]
        if marks not in (_STOCK_MARKS + _COLUMN_MARKS, _COLUMN_MARKS + _STOCK_MARKS):
            return None
        talon = max(text.splitlines(), key=lambda line: len(_pysol_cards(line)))
        text = text.replace(talon, f"Talon: {talon}", 1)
    _, *parts = PYSOL_LABEL.split(text)
    stock: list[Written] = []
    lines = text[: text.index(parts[0])].splitlines()
    for label, part in zip(parts[::2], parts[1::2], strict=True):
        first, *rest = part.replace("==>", " ").replace("<==", " ").splitlines() or [""]
        lines += rest
        cards = _pysol_cards(first)
        if label.lower() == "talon":
            stock += cards
        elif any(not _EMPTY_FOUNDATION.fullmatch(card.word.upper()) for card in cards):
            raise UnreadableError((Fault.CARDS_PLAYED, ""))
    # A line with a colon alone is an empty column.
    columns = [cards for line in lines if (cards := _pysol_cards(line)) or ":" in line]
    # An editor may have wrapped the long line.
    while len(columns) > len(_HEIGHTS) and len(stock) + len(columns[0]) <= _STOCK_SIZE:
        stock += columns.pop(0)
    if not columns and len(stock) == len(ALL_CARDS):
        # Pasted into a field of one line, the text has lost its line breaks.
        ends = accumulate(_HEIGHTS)
        stock, dealt = stock[:_STOCK_SIZE], stock[_STOCK_SIZE:]
        columns = [dealt[end - height : end] for end, height in zip(ends, _HEIGHTS, strict=True)]
    return Spread(columns, [card.word for card in stock])


def _words(pile: object) -> list[str]:
    if not isinstance(pile, list) or not all(isinstance(word, str) for word in pile):
        raise UnreadableError((Fault.NOT_SOLVITAIRE, ""))
    return [word.strip() for word in pile]


def _pysol_cards(line: str) -> list[Written]:
    cards, is_down = [], False
    for piece in _PYSOL_PIECE.findall(line):
        if piece in "<>":
            is_down = piece == "<"
        elif SEPARATORS.sub("", respell(piece)):
            cards.append(Written(piece, is_down))
    return cards
