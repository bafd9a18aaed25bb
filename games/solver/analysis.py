"""Whether a game can still be won, and if not, up to which move it could."""

from collections.abc import Sequence

from games.rules import Board, Rules
from games.solver.bisection import Bisection
from games.solver.short.effort import QUICK, solution_from
from games.solver.verdicts import DEFAULT_NODES, Analysis, Verdict

__all__ = ["Analysis", "analyse"]


def analyse(line: Sequence[Board], rules: Rules, nodes: int = DEFAULT_NODES) -> Analysis:
    """Decide the last board of `line`, where `line[i]` is the board after `i` moves.

    All searches share `nodes`. A quarter is held back for `last_winnable`.
    """
    search = Bisection(line, rules, nodes)
    verdict, _, outline = search.probe(len(line) - 1, nodes - nodes // 4)
    if verdict is Verdict.WINNABLE:
        return Analysis(verdict, solution_from(outline, line[-1], rules, QUICK), None)
    if verdict is Verdict.LOST:
        search.narrow()
    return Analysis(verdict, None, search.winnable if search.winnable >= 0 else None)
