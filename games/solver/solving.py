"""Deciding a position: winnable with a solution, lost with proof, or unknown.

Each function sees every card, keeps to the pass limit, and spends at most `nodes` positions on the
verdict. The same arguments always give the same outcome, and any larger budget the same proof.
Each raises `UnreadableError` unless the board holds each card once.
"""

from games.rules import Board, Rules
from games.solver.positions import ALL_PRUNING, Pruning
from games.solver.proof import Proof, prove
from games.solver.short.effort import QUICK, THOROUGH, Effort, solution_from
from games.solver.verdicts import DEFAULT_NODES, Outcome, Verdict

__all__ = ["Outcome", "Pruning", "Verdict", "decide", "solve", "solve_shortest"]


def solve(
    board: Board,
    rules: Rules,
    nodes: int = DEFAULT_NODES,
    *,
    shorten: bool = True,
    pruning: Pruning = ALL_PRUNING,
) -> Outcome:
    """The verdict and, with a win, a short solution that has been played through the rules."""
    return _outcome(prove(board, rules, nodes, pruning), board, rules, QUICK if shorten else None)


def solve_shortest(board: Board, rules: Rules, nodes: int = DEFAULT_NODES) -> Outcome:
    """`solve`, with about a second more for the solution. It is not proved to be the shortest."""
    return _outcome(prove(board, rules, nodes), board, rules, THOROUGH)


def decide(board: Board, rules: Rules, nodes: int = DEFAULT_NODES) -> Outcome:
    """The verdict of `solve`, with no solution."""
    proof = prove(board, rules, nodes, outlined=False)
    return Outcome(proof.verdict, proof.nodes, None)


def _outcome(proof: Proof, board: Board, rules: Rules, effort: Effort | None) -> Outcome:
    if proof.verdict is not Verdict.WINNABLE:
        return Outcome(proof.verdict, proof.nodes, None)
    return Outcome(proof.verdict, proof.nodes, solution_from(proof.outline, board, rules, effort))
