"""Proving a win or a loss: the exact search, alternating with searches of easier games."""

from collections.abc import Iterator
from typing import NamedTuple

from games.rules import Board, Rules
from games.rules.cards import whole_deck
from games.rules.piles import FOUNDATIONS
from games.solver.positions import ALL_PRUNING, Pruning, lay_out
from games.solver.search import Search, Stop
from games.solver.solution import outline_of
from games.solver.verdicts import Verdict

# In a relaxation only this many cards of the talon are reached by drawing, and the others can be
# played at will. Whatever wins the real game wins that one too, so its loss is a proof, and it
# has far fewer positions. When one is won, the next and harder one is tried.
_ORDERED_CARDS = (0, 3, 6, 9, 12, 15)
# The searches alternate after this many nodes, whatever the budget: so a larger budget only
# continues what a smaller one did.
_REAL_SLICE, _RELAXED_SLICE = 10_000, 15_000


class Proof(NamedTuple):
    verdict: Verdict
    nodes: int
    outline: list[int]  # of the win, if there is one and it was asked for


def prove(
    board: Board, rules: Rules, nodes: int, pruning: Pruning = ALL_PRUNING, *, outlined: bool = True
) -> Proof:
    """Raises `UnreadableError` unless the board holds each card once."""
    _check(board)
    is_free = rules.draw == 1 and rules.passes is None and Pruning.SUPPORT_ON_DEMAND in pruning
    real = Search(*lay_out(board, rules, pruning, 0 if is_free else len(board.talon)))
    relaxations = _relaxations(board, rules, pruning)
    relaxed: Search | None = None
    left = nodes = max(nodes, 0)

    def run_slice(search: Search, size: int) -> Stop | None:
        """None if the budget ends within the slice."""
        nonlocal left
        is_last, before = left <= size, search.nodes
        stop = search.run(min(size, left))
        left -= search.nodes - before
        return None if is_last and stop is Stop.PAUSED else stop

    while (stop := run_slice(real, _REAL_SLICE)) is Stop.PAUSED:
        if relaxed := relaxed or next(relaxations, None):
            stop = run_slice(relaxed, _RELAXED_SLICE)
            if stop in (Stop.LOST, None):
                break
            if stop is not Stop.PAUSED:
                relaxed = None
    if stop is Stop.WON:
        return Proof(Verdict.WINNABLE, nodes - left, outline_of(real) if outlined else [])
    return Proof(Verdict.LOST if stop is Stop.LOST else Verdict.UNKNOWN, nodes - left, [])


def _check(board: Board) -> None:
    """Compiled code does not check its indexes."""
    cards = [*board.stock, *board.waste]
    for down, up in board.tableau:
        cards += down + up
    for pile in FOUNDATIONS if board.collected else ():
        cards += board.face_up(pile)
    whole_deck(cards)


def _relaxations(board: Board, rules: Rules, pruning: Pruning) -> Iterator[Search]:
    # A reserve is played only as support, so these games need that rule.
    if Pruning.EASIER_GAMES | Pruning.SUPPORT_ON_DEMAND not in pruning:
        return
    # Under a limit, any but the first has about as many positions as the real game.
    for kept in _ORDERED_CARDS[:1] if rules.passes else _ORDERED_CARDS if rules.draw > 1 else ():
        if kept < len(board.talon):
            yield Search(*lay_out(board, rules, pruning, kept))
