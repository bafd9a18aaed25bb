"""The places on the table."""

from enum import StrEnum

from games.rules.cards import SUITS
from games.rules.errors import Fault, UnreadableError, quoted


class Pile(StrEnum):
    STOCK = "stock"
    WASTE = "waste"
    T1 = "t1"
    T2 = "t2"
    T3 = "t3"
    T4 = "t4"
    T5 = "t5"
    T6 = "t6"
    T7 = "t7"
    FC = "fC"
    FD = "fD"
    FH = "fH"
    FS = "fS"
    OWN_FOUNDATION = "f"  # in a gesture only: the foundation of whichever card moves

    @classmethod
    def parse(cls, text: str) -> "Pile":
        """Read a pile's name in any letter case, or raise `UnreadableError`."""
        pile = _BY_NAME.get(text.strip().lower())
        if pile is None:
            raise UnreadableError((Fault.NOT_A_PILE, quoted(text)))
        return pile


_BY_NAME = {pile.lower(): pile for pile in Pile}

COLUMNS = (Pile.T1, Pile.T2, Pile.T3, Pile.T4, Pile.T5, Pile.T6, Pile.T7)
FOUNDATIONS = (Pile.FC, Pile.FD, Pile.FH, Pile.FS)
COLUMN_NUMBER = {pile: number for number, pile in enumerate(COLUMNS)}
FOUNDATION_NUMBER = {pile: number for number, pile in enumerate(FOUNDATIONS)}
FOUNDATION_OF = dict(zip(SUITS, FOUNDATIONS, strict=True))
