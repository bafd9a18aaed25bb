"""Making an outline short in real moves, by simulated annealing.

The search treats draws as free and raises cards only to bring them down again. Here an outline is
changed at random and played through; a change stays if it still wins and is not much longer.
"""

from collections.abc import Sequence

import numpy as np

from games.rules import Board, Rules
from games.solver.jit import compiled, inlined
from games.solver.move_count import Opening, count_moves, opening_of
from games.solver.positions import Numbers
from games.solver.solution import CARD_NUMBER, TO_FIRST_TWIN, TO_SECOND_TWIN

_TRIES = 20_000
_ANY_COST = 1 << 30


def shortened(outline: Sequence[int], board: Board, rules: Rules) -> list[int]:
    """An outline that wins too, in fewer moves. The same input always gives the same result."""
    # Rows for the best outline, the current one, a changed one and that one as it was played.
    outlines = np.zeros((4, 2 * len(outline) + 1), np.int64)
    outlines[:, : len(outline)] = outline
    length = _anneal(opening_of(board, rules), outlines, len(outline))
    return list(outlines[0, :length].tolist())


@compiled
def _anneal(opening: Opening, outlines: Numbers, length: int) -> int:
    """Leave the best outline in the first row of `outlines`, and return its length."""
    best, current, changed, played = outlines[0], outlines[1], outlines[2], outlines[3]
    best_length = changed_length = length
    best_cost = cost = _ANY_COST
    dice = length
    for tried in range(_TRIES):
        dice = _roll(dice)
        # A change that adds this many moves stays one time in three. Draw three leaves fewer
        # outlines, which takes more slack to get between.
        tolerance = opening.layout.draw * (1 - tried / _TRIES)
        allowed = cost - int(tolerance * np.log(dice / 2**31))
        new_cost, new_length = count_moves(opening, changed[:changed_length], played, allowed)
        if new_length:
            current, played, cost, length = played, current, new_cost, new_length
        if cost < best_cost:
            best_cost, best_length = cost, length
            for at in range(length):
                best[at] = current[at]
        changed_length, dice = _change(current[:length], changed, dice)
    return best_length


@inlined
def _roll(dice: int) -> int:
    """The next of Park and Miller's numbers. Numba's own generator is shared with other code."""
    return dice * 48271 % (2**31 - 1)


@inlined
def _change(outline: Numbers, changed: Numbers, dice: int) -> tuple[int, int]:
    """Copy `outline` with one play dropped, added, moved or redirected.

    Returns the copy's length, and the dice.
    """
    first, second = _roll(dice), _roll(_roll(dice))
    dice = _roll(second)
    kind, source, target = dice % 16, first % len(outline), second % len(outline)
    play = outline[source]
    if kind < 3:
        target = -1
    elif kind < 4:
        # Send a card to a column on its way up: that may save a pass through the stock.
        if len(outline) + 1 < len(changed):
            play, source = play & CARD_NUMBER | TO_FIRST_TWIN, -1
    elif kind < 5 and play >= TO_FIRST_TWIN:
        play, target = play ^ (TO_FIRST_TWIN | TO_SECOND_TWIN), source
    elif kind < 10:
        target = min(max(source + target % 25 - 12, 0), len(outline) - 1)
    length = 0
    for at in range(len(outline)):
        if at == target:
            changed[length] = play
            length += 1
        if at != source:
            changed[length] = outline[at]
            length += 1
    return length, dice
