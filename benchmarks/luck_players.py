"""The players of `benchmarks.luck`. Each gives the steps of its game on a deal."""

import random
from itertools import accumulate

from games.rules import (
    DRAW,
    TURN_OVER,
    Board,
    Move,
    Pile,
    Rules,
    Step,
    legal_moves,
    play,
    play_line,
    take_back,
)
from games.rules.hints import Choice, advise, plain_choice
from games.rules.piles import COLUMN_NUMBER, FOUNDATIONS
from games.solver.choosing import choose
from games.solver.luck import opening_chance, turn_up_chances
from games.solver.solving import solve

LOOKS_BAD = 0.3  # the chance of a win below which the quitter gives up


def greedy(board: Board, rules: Rules) -> list[Step]:
    """Makes any useful move in sight, and draws when there is none."""
    # Seeded from the stock, since a seed from the whole deal would read the hidden cards.
    chance, steps, idle_passes = random.Random(str(board.stock)), [], 0
    while idle_passes < 2 and (moves := legal_moves(board, rules)):
        if useful := [move for move in moves if _is_useful(board, move)]:
            move, idle_passes = chance.choice(useful), 0
        elif (move := moves[-1]) not in (DRAW, TURN_OVER):
            break
        idle_passes += move == TURN_OVER
        board, step = play(board, move, rules)
        steps.append(step)
    return steps


def _is_useful(board: Board, move: Move) -> bool:
    if move.card is None or move.source in FOUNDATIONS:
        return False
    if move.source is Pile.WASTE or move.target in FOUNDATIONS:
        return True
    down, up = board.tableau[COLUMN_NUMBER[move.source]]
    return move.card == up[0] and bool(down or board.face_up(move.target))


def plain_hints(board: Board, rules: Rules, choice: Choice = plain_choice) -> list[Step]:
    steps = []
    while plan := advise(board, rules, choice).plan:
        board, made = play_line(board, [move for move, _ in plan], rules)
        steps += made
    return steps


def strong_hints(board: Board, rules: Rules) -> list[Step]:
    return plain_hints(board, rules, choose)


def quitter(board: Board, rules: Rules) -> list[Step]:
    """Follows the plain hints, and gives up as soon as the deal or a turn-up looks bad."""
    if opening_chance(board, rules) < LOOKS_BAD:
        return []
    steps = plain_hints(board, rules)
    boards = accumulate((step.inverse for step in steps), take_back, initial=board)
    for made, (step, before) in enumerate(zip(steps, boards, strict=False), 1):
        if step.turned_up and turn_up_chances(before, step, rules)[step.turned_up] < LOOKS_BAD:
            return steps[:made]
    return steps


def solver(board: Board, rules: Rules) -> list[Step]:
    """Sees every card. It does not start a deal that it cannot win."""
    return play_line(board, solve(board, rules, 1_000_000).solution or (), rules)[1]


# The quickest come first. All but the solver are honest.
PLAYERS = {
    player.__name__: player for player in (greedy, solver, plain_hints, quitter, strong_hints)
}
