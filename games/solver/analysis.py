"""Whether a game can still be won, and if not, up to which move it could."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.rules import Board, Move, Rules
from games.solver.solving import solve
from games.solver.verdicts import DEFAULT_NODES, Verdict


@dataclass(frozen=True, slots=True)
class Analysis:
    """`last_winnable` comes only with `lost`: the latest move count that was proved winnable."""

    verdict: Verdict
    solution: tuple[Move, ...] | None
    last_winnable: int | None


def analyse(line: Sequence[Board], rules: Rules, nodes: int = DEFAULT_NODES) -> Analysis:
    """Decide the last board of `line`, where `line[i]` is the board after `i` moves.

    All searches share `nodes`. A quarter is held back for `last_winnable`.
    """
    outcome = solve(line[-1], rules, nodes - nodes // 4)
    if outcome.verdict is not Verdict.LOST:
        return Analysis(outcome.verdict, outcome.solution, None)
    return Analysis(Verdict.LOST, None, _last_winnable(line, rules, nodes - outcome.nodes))


def _last_winnable(line: Sequence[Board], rules: Rules, nodes: int) -> int | None:
    """Bisect: every board before a winnable one is winnable, and none after a lost one."""
    winnable, lost = -1, len(line) - 1
    # A win is nearly always cheaper to find than a loss is to prove. So the first round is quick
    # and counts `unknown` as lost, and the second spends what is left on the doubt that remains.
    for held_back in (nodes - nodes // 4, 0):
        doubtful = lost
        while doubtful - winnable > 1:
            middle = (winnable + doubtful) // 2
            searches_left = (doubtful - winnable - 1).bit_length()
            share = (nodes - held_back) // searches_left
            outcome = solve(line[middle], rules, share, shorten=False)
            nodes -= outcome.nodes
            if outcome.verdict is Verdict.WINNABLE:
                winnable = middle
            else:
                doubtful = middle
            if outcome.verdict is Verdict.LOST:
                lost = middle
    return winnable if winnable >= 0 else None
