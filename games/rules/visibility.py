"""What a player may see of a board. Every response that shows a board goes through here."""

from typing import TypedDict

from games.rules.board import Board, Rules
from games.rules.cards import codes
from games.rules.piles import FOUNDATION_OF


class VisibleColumn(TypedDict):
    down: int
    up: list[str]


class VisibleBoard(TypedDict):
    stock: int
    waste: list[str]
    foundations: dict[str, list[str]]
    tableau: list[VisibleColumn]


def is_stock_secret(board: Board, rules: Rules) -> bool:
    """Whether the stock's order must be treated like the face-down cards.

    With no limit anyone may look through the stock for free. With one, only a first pass shows it.
    """
    return rules.passes is not None and not board.turn_overs and bool(board.stock)


def visible(board: Board) -> VisibleBoard:
    """The board as plain data, with a count in place of each group of hidden cards."""
    return {
        "stock": len(board.stock),
        "waste": codes(board.waste),
        "foundations": {
            suit.value: codes(board.face_up(pile)) for suit, pile in FOUNDATION_OF.items()
        },
        "tableau": [{"down": len(down), "up": codes(up)} for down, up in board.tableau],
    }
