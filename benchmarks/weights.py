"""How often the quick player of the rollouts wins by itself: python -m benchmarks.weights

With --refine it also climbs from the present weights, and prints the new ones.
"""

import argparse
import random
import time

import numba
import numpy as np

from benchmarks.sampling import random_decks, share
from games.rules import DRAWS, Rules, deal
from games.rules.bitboards import BIT, set_of
from games.rules.hints.state import view_of
from games.solver.hints.evaluation import WEIGHTS, Weights
from games.solver.hints.rollout import rollout, workspace
from games.solver.hints.state import BENEATH, DEPTH, stage

NUDGE, STEP, DEALS_A_STEP = 30, 0.1, 200

play = numba.njit(lambda *arguments: rollout(*arguments))


def staged(deck, draw):
    board = deal(deck)
    state, places = stage(view_of(board, Rules(draw)))
    for down, up in board.tableau:
        for depth, card in enumerate(down + up):
            at = BIT[card].bit_length() - 1
            places[DEPTH, at], places[BENEATH, at] = depth, BIT[down[depth - 1]] if depth else 0
    return state, set_of(card for down, _ in board.tableau for card in down), places


def wins(games, draw, weights):
    taste, space = Weights(*map(round, weights)), workspace()
    count = work = 0
    for game in games:
        won, _, work = play(*game, draw, taste, space, work + 1)
        count += won
    return count


def refined(weights, games, draw, seconds):
    """Nudge every weight at random, play the same deals both ways, and lean to the better one."""
    chance, deadline = random.Random(0), time.process_time() + seconds
    while time.process_time() < deadline:
        sample = chance.sample(games, DEALS_A_STEP)
        nudge = np.array([chance.choice((-NUDGE, NUDGE)) * bool(weight) for weight in weights])
        gain = wins(sample, draw, weights + nudge) - wins(sample, draw, weights - nudge)
        weights = weights + STEP * gain / DEALS_A_STEP**0.5 * nudge
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20_000, help="for each draw mode")
    parser.add_argument("--refine", type=float, default=0, metavar="SECONDS")
    options = parser.parse_args()
    for draw in DRAWS:
        games = [staged(deck, draw) for deck in random_decks(options.games, seed=0)]
        print(f"draw {draw}: won {share(wins(games, draw, WEIGHTS[draw]), len(games))}", flush=True)
        if options.refine:
            others = [staged(deck, draw) for deck in random_decks(options.games, seed=1)]
            weights = refined(np.array(WEIGHTS[draw]), others, draw, options.refine)
            print(f"  refined: won {share(wins(games, draw, weights), len(games))}")
            print(f"  {Weights(*map(round, weights))}")


if __name__ == "__main__":
    main()
