"""What a player may see of a board. Every response that shows a board goes through here."""

from typing import TypedDict

from games.rules.board import Board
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
