"""Deciding a position: winnable with a solution, lost with proof, or unknown."""

from collections.abc import Iterator

from games.rules import Board, Rules
from games.rules.decks import whole_deck
from games.rules.piles import FOUNDATIONS
from games.solver.annealing import shortened
from games.solver.positions import ALL_PRUNING, Pruning, lay_out
from games.solver.search import Search, Stop
from games.solver.solution import moves_of, outline_of
from games.solver.verdicts import DEFAULT_NODES, Outcome, Verdict

# In an easier game only this many cards of the talon are drawn by three, and the others can be
# played at will. Whatever wins the real game wins that one too, so its loss is a proof, and it
# has far fewer positions. Each one that is won gives way to a harder one.
_EASIER_TALONS = (0, 3, 6, 9, 12, 15)
# The searches take turns of these many nodes, whatever the budget: so a larger budget only
# continues what a smaller one did.
_REAL_TURN, _EASIER_TURN = 10_000, 15_000


def solve(
    board: Board,
    rules: Rules,
    nodes: int = DEFAULT_NODES,
    *,
    shorten: bool = True,
    pruning: Pruning = ALL_PRUNING,
) -> Outcome:
    """Decide `board`, seeing every card, within `nodes` positions.

    A solution has been played through the rules. The same arguments always give the same outcome,
    and any larger budget gives the same proof. Raises `UnreadableError` unless the board holds
    each card once.
    """
    on_foundations = [card for pile in FOUNDATIONS for card in board.face_up(pile)]
    in_columns = [card for down, up in board.tableau for card in down + up]
    whole_deck([*board.talon, *on_foundations, *in_columns])
    if board.is_won:
        return Outcome(Verdict.WINNABLE, 0, ())
    verdict, spent, outline = decide(board, rules, max(nodes, 0), pruning)
    if verdict is not Verdict.WINNABLE:
        return Outcome(verdict, spent, None)
    if shorten:
        outline = shortened(outline, board, rules)
    return Outcome(verdict, spent, moves_of(outline, board, rules))


def decide(
    board: Board, rules: Rules, nodes: int, pruning: Pruning
) -> tuple[Verdict, int, list[int]]:
    """The search alone: its verdict, the nodes spent and, with a win, its outline."""
    is_all_reserve = rules.draw == 1 and Pruning.SUPPORT_ON_DEMAND in pruning
    real = Search(*lay_out(board, rules, pruning, 0 if is_all_reserve else len(board.talon)), nodes)
    easier_games = _easier_games(board, rules, nodes, pruning)
    easier: Search | None = None
    left = nodes

    def take_turn(search: Search, turn: int) -> Stop | None:
        """None if the budget ends within the turn."""
        nonlocal left
        is_last, before = left <= turn, search.nodes
        stop = search.run(min(turn, left))
        left -= search.nodes - before
        return None if is_last and stop is Stop.PAUSED else stop

    while (stop := take_turn(real, _REAL_TURN)) is Stop.PAUSED:
        if easier := easier or next(easier_games, None):
            stop = take_turn(easier, _EASIER_TURN)
            if stop in (Stop.LOST, None):
                break
            if stop is not Stop.PAUSED:
                easier = None
    if stop is Stop.WON:
        return Verdict.WINNABLE, nodes - left, outline_of(real)
    return Verdict.LOST if stop is Stop.LOST else Verdict.UNKNOWN, nodes - left, []


def _easier_games(board: Board, rules: Rules, nodes: int, pruning: Pruning) -> Iterator[Search]:
    # A reserve is played only as support, so these games need that rule.
    if rules.draw > 1 and Pruning.EASIER_GAMES | Pruning.SUPPORT_ON_DEMAND in pruning:
        for kept in _EASIER_TALONS:
            if kept < len(board.talon):
                yield Search(*lay_out(board, rules, pruning, kept), nodes)
