"""`Talon:` boards, of PySol and Klondike-Solver, and KSolve's `naloT:` with its columns reversed.

The line holds the waste, top card first, then `==>` and the stock as it is drawn.
"""

import re

from games.rules.board import Board
from games.rules.cards import BY_CODE, RANKS, SUITS, codes, respell
from games.rules.errors import Fault, UnreadableError, quoted
from games.rules.formats.piles import DEALT, HEIGHTS, STOCK_SIZE, Piles, Setup, cut_into_columns
from games.rules.formats.words import ColumnWord, marked, words_of

LABEL = re.compile(r"\b(talon|nalot|foundations?|waste)[ \t]*:", re.IGNORECASE)
_LINE_START = re.compile(rf"{LABEL.pattern}|:", re.IGNORECASE)
_WRAPPED_TALON = re.compile(r"\b(?:talon|nalot)[ \t]*:[^:]*<==", re.IGNORECASE)
_EMPTY_FOUNDATION = re.compile(r"[CDHS]-0|-+|0")
_HIGH_RANKS = {"1": "A", "11": "J", "12": "Q", "13": "K"}


def read(text: str) -> Setup | None:
    labels = [label.lower() for label in LABEL.findall(text)]
    if not labels:
        return None
    if (talons := labels.count("talon") + labels.count("nalot")) > 1:
        raise UnreadableError((Fault.SEVERAL_DEALS, str(talons)))
    if "<==" in text and "==>" not in text:
        raise UnreadableError((Fault.STRAY_LINE, quoted("<==")))
    columns: list[list[ColumnWord]] = []
    stock: list[ColumnWord] = []
    waste: list[str] = []
    foundations: list[str] = []
    for line in _lines(text):
        label, colon, cards = line.rpartition(":")
        label = label.lower()
        if label.startswith(("talon", "nalot")):
            drawn, _, rest = cards.rpartition("==>")
            waste, stock = _words(_written(drawn))[::-1] + waste, _written(rest)
        elif label.startswith("foundation"):
            foundations += foundation_tops(cards)
        elif label.startswith("waste"):
            waste += (played := foundation_tops(cards))
            if len(played) > 1:  # no program says which end of such a line is the top
                raise UnreadableError((Fault.STRAY_LINE, quoted(line)))
        elif (column := _written(cards)) or colon:
            columns.append(column)

    room = STOCK_SIZE - len(waste)
    # An editor may have wrapped the long line.
    wrapped = [card for line in columns[: -len(HEIGHTS)] for card in line]
    if wrapped and len(stock + wrapped) == STOCK_SIZE:
        stock, columns = stock + wrapped, columns[-len(HEIGHTS) :]
    # Pasted into a field of one line, the text has lost its line breaks.
    if len(columns) <= 1 and len(joined := stock + (columns or [[]])[0]) == room + DEALT:
        stock, columns = joined[:room], list(map(list, cut_into_columns(joined[room:])))
    if "nalot" in labels:
        columns = [column[::-1] for column in columns]
    return Piles(columns, _words(stock), waste, foundations).setup()


def format_position(board: Board) -> str:
    """A `Talon:` board that `parse_position` reads back. It does not tell the pass."""
    tops = [f"{suit}-{('0' + RANKS)[n]}" for suit, n in zip(SUITS, board.foundations, strict=True)]
    lines = [
        ["Foundations:", *tops],
        ["Talon:", *codes(board.waste[::-1]), "==>", *codes(board.stock[::-1]), "<=="],
        *([":", *(f"<{card}>" for card in down), *codes(up)] for down, up in board.tableau),
    ]
    return "\n".join(map(" ".join, lines))


def foundation_tops(text: str) -> list[str]:
    """Cards, or suits with their top ranks as in `H-0 C-A D-2`."""
    tops = []
    for word in words_of(text):
        suit, dash, rank = respell(word).partition("-")
        if not _EMPTY_FOUNDATION.fullmatch(respell(word)):
            code = _HIGH_RANKS.get(rank, rank) + suit
            tops.append(code if dash and code in BY_CODE else code_of(word))
    return tops


def code_of(word: str) -> str:
    """KSolve also writes a card with its suit first."""
    reverse = respell(word)[::-1]
    return reverse if reverse in BY_CODE else word


def _lines(text: str) -> list[str]:
    """Each label and each lone colon starts a line, wherever the breaks now are."""
    text = _WRAPPED_TALON.sub(lambda talon: talon[0].replace("\n", " "), text)
    return _LINE_START.sub(r"\n\g<0>", text.replace("<==", "\n")).splitlines()


def _written(text: str) -> list[ColumnWord]:
    return [ColumnWord(code_of(word), is_down) for word, is_down in marked(text)]


def _words(cards: list[ColumnWord]) -> list[str]:
    return [card.word for card in cards]
