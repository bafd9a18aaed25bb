"""Making a move, and taking it back."""

from collections.abc import Iterable

from games.rules.board import Board, Column, Rules
from games.rules.legality import resolve
from games.rules.moves import Gesture, Move, Step
from games.rules.piles import COLUMN_NUMBER, FOUNDATION_NUMBER, Pile


def play(board: Board, move: Move | Gesture, rules: Rules) -> tuple[Board, Step]:
    """The board after `move`, and the step that it made. Raises `IllegalMoveError`."""
    step = _step(board, resolve(board, move, rules), rules)
    is_counted = step.target is Pile.STOCK and rules.counts_turn_overs
    return _apply(board, step, board.turn_overs + is_counted), step


def play_line(
    board: Board, moves: Iterable[Move | Gesture], rules: Rules
) -> tuple[Board, list[Step]]:
    """`play` for each move in turn."""
    steps = []
    for move in moves:
        board, step = play(board, move, rules)
        steps.append(step)
    return board, steps


def take_back(board: Board, step: Step) -> Board:
    """The board before `step`, which must be the step that led to `board`; that is not checked."""
    was_counted = step.target is Pile.STOCK and board.turn_overs > 0
    return _apply(board, step.inverse, board.turn_overs - was_counted)


def _step(board: Board, move: Move, rules: Rules) -> Step:
    source, card, target = move
    if card is None:
        cards = board.stock[-rules.draw :][::-1] if source is Pile.STOCK else board.waste
        return Step(source, target, cards)
    if source not in COLUMN_NUMBER:
        return Step(source, target, (card,))
    down, up = board.tableau[COLUMN_NUMBER[source]]
    at = up.index(card)
    return Step(source, target, up[at:], turned_up=down[-1] if down and at == 0 else None)


def _apply(board: Board, step: Step, turn_overs: int) -> Board:
    """Carry a step out. Moves and undos share this function, so they cannot disagree."""
    source, target, cards, turned_up, turned_down = step
    stock, waste = board.stock, board.waste
    foundations, tableau = list(board.foundations), list(board.tableau)

    if source is Pile.STOCK:
        stock = stock[: -len(cards)]
    elif source is Pile.WASTE:
        waste = waste[: -len(cards)]
    elif source in FOUNDATION_NUMBER:
        foundations[FOUNDATION_NUMBER[source]] -= 1
    else:
        down, up = tableau[COLUMN_NUMBER[source]]
        left = Column(down[:-1], down[-1:]) if turned_up else Column(down, up[: -len(cards)])
        tableau[COLUMN_NUMBER[source]] = left

    if target is Pile.STOCK:
        stock += cards[::-1]
    elif target is Pile.WASTE:
        waste += cards
    elif target in FOUNDATION_NUMBER:
        foundations[FOUNDATION_NUMBER[target]] += 1
    else:
        down, up = tableau[COLUMN_NUMBER[target]]
        grown = Column(down + up, cards) if turned_down else Column(down, up + cards)
        tableau[COLUMN_NUMBER[target]] = grown

    return Board(stock, waste, tuple(foundations), tuple(tableau), turn_overs)
