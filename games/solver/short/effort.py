"""How much work goes into a short solution, and in what order."""

from contextlib import suppress
from typing import NamedTuple

from games.rules import Board, Move, Rules
from games.solver.short.annealing import annealed
from games.solver.short.beam import MOVE_COSTS, beam_search
from games.solver.short.state import opening_of
from games.solver.solution import moves_of


class Effort(NamedTuple):
    """The work after the first, narrow beam. It can only shorten the solution found so far."""

    widths: tuple[int, ...] = ()  # of further beams
    tries: int = 0  # of annealing, at the end


_FIRST_WIDTH, _SECOND_WIDTH = 800, 6_000
_ANNEALING_PLAYS = 1_000_000  # over all tries, so that a long outline takes no more time

QUICK = Effort()
FOR_REVIEW = Effort((_SECOND_WIDTH,), 5_000)
THOROUGH = Effort((_SECOND_WIDTH, 60_000), 50_000)


def solution_from(
    outline: list[int], board: Board, rules: Rules, effort: Effort | None
) -> tuple[Move, ...]:
    """A win at least as short as the one outlined, which has been played through the rules."""
    if effort and outline:
        outline = _shortened(outline, board, rules, effort)
    return moves_of(outline, board, rules)


def solution_by_beam(board: Board, rules: Rules) -> tuple[Move, ...] | None:
    """For a board whose win the exact search has not found. None proves nothing."""
    found = beam_search(*opening_of(board, rules), MOVE_COSTS[rules.draw], _SECOND_WIDTH)
    return moves_of(found[1], board, rules) if found else None


def _shortened(outline: list[int], board: Board, rules: Rules, effort: Effort) -> list[int]:
    layout, start = opening_of(board, rules)
    costs = MOVE_COSTS[rules.draw]
    moves, outline = annealed(layout, start, outline, 1)
    # If the beam finds no win, the exact search's line is shortened by annealing instead.
    found = beam_search(layout, start, costs, _FIRST_WIDTH, moves + 1)
    moves, outline = found or annealed(
        layout, start, outline, _ANNEALING_PLAYS // max(len(outline), 70)
    )
    # If the system has no memory for a wide beam, the win already found is kept.
    with suppress(MemoryError, OSError):
        for width in effort.widths:
            moves, outline = beam_search(layout, start, costs, width, moves) or (moves, outline)
    return annealed(layout, start, outline, effort.tries)[1] if effort.tries else outline
