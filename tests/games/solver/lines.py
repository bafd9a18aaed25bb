"""Games to look back at."""

import random
from functools import cache

from games.rules import Rules, deal, legal_moves, play
from games.solver.solving import decide
from games.solver.verdicts import Verdict
from tests.data import shuffled

RULES = [Rules(1), Rules(3), Rules(1, 1), Rules(3, 3)]


def line_of(board, moves, rules):
    line = [board]
    for move in moves:
        line.append(play(line[-1], move, rules)[0])
    return line


@cache
def spoilt_games(rules):
    """The boards and the moves of winnable deals, played at random until they are lost."""
    games, chance = [], random.Random(rules.draw)
    for line, moves in (([deal(shuffled(seed))], []) for seed in range(500)):
        if decide(line[0], rules, 5_000).verdict is not Verdict.WINNABLE:
            continue
        while len(moves) < 150 and (legal := legal_moves(line[-1], rules)):
            moves.append(chance.choice(legal))
            line.append(play(line[-1], moves[-1], rules)[0])
        if decide(line[-1], rules, 5_000).verdict is Verdict.LOST:
            games.append((line, moves))
        if len(games) == 4:
            return games
    raise AssertionError("too few games were lost")
