"""Whether a game can still be won, and if not, up to which move it could."""

from collections.abc import Sequence

from games.rules import Board, Rules
from games.solver.proof import Proof, prove
from games.solver.short.effort import QUICK, solution_from
from games.solver.verdicts import DEFAULT_NODES, Analysis, Verdict

_ROUNDS = 3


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


class Bisection:
    """Finds where a line stops being winnable, within one budget of nodes.

    `line[i]` is the board after `i` moves. Every board up to number `winnable` is proved
    winnable, and every board from number `lost` on is proved lost. Both start outside the line.
    """

    def __init__(self, line: Sequence[Board], rules: Rules, nodes: int) -> None:
        self.line, self.rules, self.nodes = line, rules, nodes
        self.winnable, self.lost = -1, len(line)
        self.outline: list[int] = []  # of a win from board number `winnable`

    @property
    def is_exact(self) -> bool:
        return self.lost - self.winnable == 1

    def verdict(self, at: int) -> Verdict:
        if at <= self.winnable:
            return Verdict.WINNABLE
        return Verdict.LOST if at >= self.lost else Verdict.UNKNOWN

    def probe(self, at: int, nodes: int) -> Proof:
        """Search one board, with this much of the budget."""
        proof = prove(self.line[at], self.rules, nodes)
        self.nodes -= proof.nodes
        if proof.verdict is Verdict.WINNABLE and at > self.winnable:
            self.winnable, self.outline = at, proof.outline
        elif proof.verdict is Verdict.LOST:
            self.lost = min(self.lost, at)
        return proof

    def narrow(self, held_back: int = 0) -> None:
        """Bring `winnable` and `lost` together, if the budget less `held_back` allows."""
        # A win is nearly always cheaper to find than a loss is to prove. So a quick bisection
        # counts `unknown` as lost, and the rest of the budget goes to the board after its last win.
        for _ in range(_ROUNDS):
            self._bisect((self.nodes - held_back) // 4)
            if self.is_exact:
                return
            proof = self.probe(self.winnable + 1, self.nodes - held_back)
            if proof.verdict is not Verdict.WINNABLE:
                return

    def _bisect(self, nodes: int) -> None:
        doubtful = self.lost
        while doubtful - self.winnable > 1:
            middle = (self.winnable + doubtful) // 2
            searches_left = (doubtful - self.winnable - 1).bit_length()
            proof = self.probe(middle, nodes // searches_left)
            nodes -= proof.nodes
            if proof.verdict is not Verdict.WINNABLE:
                doubtful = middle
