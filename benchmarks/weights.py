"""How often the quick player of the rollouts wins by itself: python -m benchmarks.weights

With --fit FOLDER it first fits the weights from a seeded random start, and writes them there.
"""

import argparse
from collections import deque
from pathlib import Path

import numpy as np

from benchmarks.learning import Learner
from benchmarks.sampling import share
from benchmarks.self_play import Samples, gather, measure, room_for
from games.rules import PASSES, Rules, Scoring
from games.solver.hints.weights import ONE, blank_weights, weights_for, write_network


def _limited(draw: int) -> list[Rules]:
    return [*(Rules(draw, passes) for passes in PASSES), Rules(draw, scoring=Scoring.VEGAS)]


# Each fit has the games that it plays in a round, and its number of rounds.
FITS = {
    "draw1": ([Rules(1)], 400),
    "draw3": ([Rules(3)], 500),
    "draw1-limited": (_limited(1), 300),
    "draw3-limited": (_limited(3), 400),
}
SEED = 1
SAMPLES_A_ROUND = 8_192
LESSONS = 3  # playing costs more than learning, so a round's samples serve in this many rounds
HORIZON = 3
FIRST_RATE = 0.002


def fit(modes: list[Rules], rounds: int) -> dict[int, np.ndarray]:
    """A network for each number of turn-overs left that these games meet.

    In each round the player plays with the weights that it has, and then learns from its games.
    """
    chance, weights = np.random.default_rng(SEED), blank_weights()
    recent, learners = deque(maxlen=LESSONS), {}
    for done in range(rounds):
        recent.append(_play_round(modes, weights, chance))
        for inputs, targets, lefts in recent:
            for left in map(int, np.unique(lefts)):
                rows = np.flatnonzero(lefts == left)
                if left not in learners:
                    learners[left] = Learner(inputs[rows, 0], chance)
                learners[left].learn(inputs, targets, rows, FIRST_RATE * (1 - done / rounds))
                weights[left] = learners[left].network()
    return {left: np.rint(weights[left] * ONE) / ONE for left in learners}


def _play_round(modes: list[Rules], weights: np.ndarray, chance: np.random.Generator) -> Samples:
    """As many samples from each kind of game."""
    samples, filled = room_for(SAMPLES_A_ROUND), 0
    for count, rules in enumerate(modes, 1):
        end = SAMPLES_A_ROUND * count // len(modes)
        room = Samples(*(array[filled:end] for array in samples))
        filled += gather(rules, weights, int(chance.integers(2**62)), room, HORIZON)
    return Samples(*(array[:filled] for array in samples))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20_000, help="for each kind of game")
    parser.add_argument("--only", choices=FITS, help="only the games of this fit")
    parser.add_argument("--fit", type=Path, metavar="FOLDER")
    parser.add_argument("--rounds", type=int, help="in place of the shipped weights' number")
    options = parser.parse_args()
    for name in [options.only] if options.only else FITS:
        modes, rounds = FITS[name]
        draw = modes[0].draw
        weights = blank_weights() if options.fit else weights_for(draw)
        if options.fit:
            options.fit.mkdir(parents=True, exist_ok=True)
            for left, network in fit(modes, options.rounds or rounds).items():
                write_network(options.fit, draw, left, network)
                weights[left] = network
        for rules in modes:
            games, wins, cards, _ = measure(rules, weights, 0, options.games)
            print(f"{mode_name(rules)}: won {share(wins, games)}, {cards / games:.2f} cards up")


def mode_name(rules: Rules) -> str:
    if rules.scoring is Scoring.VEGAS:
        return f"draw {rules.draw}, Vegas"
    return f"draw {rules.draw}, passes {rules.passes or 'unlimited'}"


if __name__ == "__main__":
    main()
