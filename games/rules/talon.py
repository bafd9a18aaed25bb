"""The talon is the waste and the stock as one sequence; drawing never changes its order."""

from games.rules.board import Board, Rules
from games.rules.cards import Card
from games.rules.moves import DRAW, TURN_OVER, Move


def reachable(size: int, waste: int, rules: Rules, turn_overs: int = 0) -> dict[int, int]:
    """The waste sizes that drawing alone reaches, nearest first, each with the taps it takes.

    At waste size `n` the top card is number `n` of the talon, counted from one.
    `turn_overs` have been made so far. No card needs more than one further turn-over.
    """
    is_last_pass = rules.passes is not None and turn_overs + 1 >= rules.passes
    taps: dict[int, int] = {}
    while waste not in taps:
        taps[waste] = len(taps)
        if waste == size and is_last_pass:
            break
        waste = 0 if waste == size else min(waste + rules.draw, size)
    taps.pop(0, None)
    return taps


def draws_left(size: int, waste: int, rules: Rules) -> int:
    """The draws that end this pass. A card that needs more taps than this needs a turn-over."""
    return -((waste - size) // rules.draw)


def draws_to(board: Board, card: Card, rules: Rules) -> list[Move]:
    """The draws and turn-overs that bring `card` to the top of the waste.

    Raises `LookupError` or `ValueError` if drawing never does, within the pass limit.
    """
    talon, waste = board.talon, len(board.waste)
    taps = reachable(len(talon), waste, rules, board.turn_overs)[talon.index(card) + 1]
    turn_over_at = draws_left(len(talon), waste, rules)
    return [TURN_OVER if tap == turn_over_at else DRAW for tap in range(taps)]
