"""From the search's winning path to the moves that a player makes.

In between stands an *outline*: a list of plays, each a card's bit number and where it goes.
It leaves out the draws and the hops between twins, which follow from it.
"""

from collections.abc import Sequence
from functools import partial

import numpy as np

from games.rules import Board, Card, Move, Rules, play
from games.rules.bitboards import BIT, CARD, DECK, FIRST_TWINS, highest, lowest, number
from games.rules.legality import move_towards
from games.solver.jit import compiled, inlined
from games.solver.movegen import CARD_MOVED, FOUNDATION, UNMOVED, list_macros, settle
from games.solver.positions import Layout, Numbers, Position, anchors_of
from games.solver.search import Search

# A play is a card's number plus one of these. Twins matter when both could be the host.
CARD_NUMBER = 63
TO_FOUNDATION, TO_FIRST_TWIN, TO_SECOND_TWIN = 0, 64, 128
_MOST_MOVES_IN_A_PLAY = 50  # two passes through the stock, and the card's own move


def outline_of(search: Search) -> list[int]:
    """The plays along the winning path of `search`."""
    path = search.winning_path()
    # At one step a card may come down and go up again, but no more.
    outline = np.empty(2 * len(BIT) * len(path), np.int64)
    return list(outline[: _retrace(search.layout, path, search.macros, outline)].tolist())


def moves_of(outline: Sequence[int], board: Board, rules: Rules) -> tuple[Move, ...]:
    """Play `outline` by the rules. Raises if it is not a legal win, which would be a bug here."""
    moves = []
    for outlined in outline:
        card, goes_up = CARD[1 << (outlined & CARD_NUMBER)], outlined < TO_FIRST_TWIN
        twin = ~FIRST_TWINS if outlined & TO_SECOND_TWIN else FIRST_TWINS
        for _attempt in range(_MOST_MOVES_IN_A_PLAY):
            move = move_towards(board, card, goes_up, partial(_is_among, twin))
            board, _ = play(board, move, rules)
            moves.append(move)
            if move.card == card:
                break
    if not board.is_won:
        raise RuntimeError(f"The solver's line does not win: it ends at {board.to_text()}")
    return tuple(moves)


@compiled
def _retrace(layout: Layout, path: Numbers, macros: Numbers, outline: Numbers) -> int:
    """Fill `outline`, and return its length."""
    length, before = 0, Position(path[0, 0], path[0, 1], path[0, 2])
    for step in range(1, len(path)):
        after = Position(path[step, 0], path[step, 1], path[step, 2])
        anchors = anchors_of(layout, before.unmoved)
        for row in range(list_macros(layout, before, anchors, macros)):
            if settle(layout, anchors, macros, row) == after:
                break
        card, foundation = macros[row, CARD_MOVED], macros[row, FOUNDATION]
        support = (before.unmoved | before.foundation) & ~(macros[row, UNMOVED] | foundation | card)
        length = raise_all(foundation & ~before.foundation & ~card, outline, length)
        while support:
            outline[length] = number(highest(support)) + TO_FIRST_TWIN
            support, length = support ^ highest(support), length + 1
        outline[length] = number(card) + (TO_FOUNDATION if card & foundation else TO_FIRST_TWIN)
        length, before = raise_all(after.foundation & ~foundation, outline, length + 1), after
    return raise_all(DECK & ~before.foundation, outline, length)


@inlined
def raise_all(cards: int, outline: Numbers, length: int) -> int:
    while cards:
        outline[length] = number(lowest(cards)) + TO_FOUNDATION
        cards, length = cards & cards - 1, length + 1
    return length


def _is_among(cards: int, card: Card) -> bool:
    return bool(BIT[card] & cards)
