"""The talon is the waste and the stock as one sequence; drawing never changes its order."""

from games.rules.board import Board, Rules
from games.rules.cards import Card
from games.rules.moves import DRAW, TURN_OVER, Move


def reachable(size: int, waste: int, rules: Rules) -> dict[int, int]:
    """The waste sizes that drawing alone reaches, nearest first, each with the taps it takes.

    At waste size `n` the card that plays is number `n` of the talon, counted from one.
    """
    taps: dict[int, int] = {}
    while waste not in taps:
        taps[waste] = len(taps)
        waste = 0 if waste == size else min(waste + rules.draw, size)
    taps.pop(0, None)
    return taps


def draws_to(board: Board, card: Card, rules: Rules) -> list[Move]:
    """The draws and turn-overs that bring `card` to the top of the waste.

    Raises `LookupError` or `ValueError` if drawing never does.
    """
    talon, waste = board.talon, len(board.waste)
    moves = []
    for _ in range(reachable(len(talon), waste, rules)[talon.index(card) + 1]):
        moves.append(TURN_OVER if waste == len(talon) else DRAW)
        waste = 0 if waste == len(talon) else min(waste + rules.draw, len(talon))
    return moves
