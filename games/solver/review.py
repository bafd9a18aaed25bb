"""Looking back at a line: whether the deal could be won, how fast, and where it was lost."""

from collections.abc import Sequence

from games.rules import Board, Move, Rules, play
from games.rules.hints import advise
from games.solver.analysis import Bisection
from games.solver.choosing import choose
from games.solver.proof import prove
from games.solver.short.effort import FOR_REVIEW, QUICK, solution_by_beam, solution_from
from games.solver.verdicts import DEFAULT_NODES, Review, TurningPoint, Verdict


def review(
    line: Sequence[Board], moves: Sequence[Move], rules: Rules, nodes: int = DEFAULT_NODES
) -> Review:
    """`line[i]` is the board after `i` of `moves`. All searches share `nodes`, however long it is.

    The same arguments always give the same review.
    """
    if len(line) != len(moves) + 1:
        raise ValueError("a line has one board more than it has moves")
    search, share = Bisection(line, rules, nodes), nodes // 8
    opening = search.probe(0, share)
    if moves and not search.is_exact:
        search.probe(len(moves), share)
    search.narrow(held_back=share)

    wins = []
    if opening.verdict is Verdict.WINNABLE:
        wins.append(len(solution_from(opening.outline, line[0], rules, FOR_REVIEW)))
    elif search.winnable > 0 and (found := solution_by_beam(line[0], rules)):
        wins.append(len(found))
    point, at = None, search.winnable
    if at >= 0:
        # If the player won, `at` is the line's end, so their own win counts towards par.
        solution = solution_from(
            search.outline, line[at], rules, QUICK if at or wins else FOR_REVIEW
        )
        wins.append(at + len(solution))
        if search.is_exact and at < len(moves):
            hinted = _win_after_hint(line[at], moves[at], rules, search.nodes)
            solution = hinted or solution
            wins.append(at + len(solution))
            point = TurningPoint(at, moves[at], solution[0], solution, foreseeable=bool(hinted))
    return Review(search.verdict(0), search.verdict(len(moves)), min(wins, default=None), point)


def _win_after_hint(board: Board, played: Move, rules: Rules, nodes: int) -> tuple[Move, ...]:
    """A win that starts with the hinted move, or nothing. Only the proof sees hidden cards."""
    hint = advise(board, rules, choose).move
    if hint is None or hint == played:
        return ()
    later, _ = play(board, hint, rules)
    verdict, _, outline = prove(later, rules, nodes)
    if verdict is not Verdict.WINNABLE:
        return ()
    return (hint, *solution_from(outline, later, rules, QUICK))
