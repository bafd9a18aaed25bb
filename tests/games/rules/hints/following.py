"""Playing by hints, as the service does."""

import random
from dataclasses import replace

from games.rules import DRAWS, PASSES, Column, Rules, Scoring, is_stock_secret, play_line
from games.rules.hints import advise, plain_choice

LIMITED = [
    *(Rules(draw, passes) for draw in DRAWS for passes in PASSES),
    *(Rules(draw, scoring=Scoring.VEGAS) for draw in DRAWS),
]


def named(rules):
    return f"draw{rules.draw}-passes{rules.passes}-{rules.scoring}"


def follow(board, rules, choose=plain_choice, moves_at_once=None):
    """Each board at which advice is asked, with that advice, to the end of the game."""
    seen = set()
    while True:
        assert board not in seen, "the hints go round in circles"
        seen.add(board)
        advice = advise(board, rules, choose)
        yield board, advice
        if not advice.plan:
            return
        board = carry_out(board, advice.plan[:moves_at_once], rules)


def carry_out(board, plan, rules):
    return play_line(board, [hint.move for hint in plan], rules)[0]


def is_progress(before, after):
    return after.face_down < before.face_down or after.collected > before.collected


def reshuffled(board, seed, rules=None):
    """The same board to the eye, with the cards that have not been shown in other places."""
    is_secret = rules is not None and is_stock_secret(board, rules)
    hidden = [card for column in board.tableau for card in column.down]
    hidden += board.stock if is_secret else ()
    random.Random(seed).shuffle(hidden)
    columns = [Column(tuple(hidden.pop() for _ in down), up) for down, up in board.tableau]
    return replace(board, tableau=tuple(columns), stock=tuple(hidden) or board.stock)
