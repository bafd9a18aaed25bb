"""How often following hints wins, and what a hint costs: python -m benchmarks.hints

It also sets the review's chances, at a sample of the positions, against how those games ended.
"""

import argparse
import random
import statistics
import subprocess
import sys
import time
from collections import Counter, defaultdict

from benchmarks.sampling import random_decks, share
from benchmarks.stopwatch import spread
from games.rules import DRAWS, PASSES, Board, Rules, Scoring, deal, play
from games.rules.hints import Choice, HintReason, advise, plain_choice
from games.solver.choosing import choose
from games.solver.hints.chances import chances
from games.solver.loading import load
from tests.releases.release import unpacked

SAMPLED = 1 / 12  # of the positions
ENOUGH = 100  # games, for a tenth of the range to be shown


def follow(board: Board, rules: Rules, choice: Choice, times: list[float]):
    """The boards of a game by hints, and why it ended. Each search adds its time to `times`."""
    line = [board]
    while True:
        start = time.process_time()
        advice = advise(line[-1], rules, choice)
        times.append((time.process_time() - start) * 1000)
        if not advice.plan:
            return line, advice.reason
        # The service hands a plan out move by move, without searching again.
        for move, _ in advice.plan:
            line.append(play(line[-1], move, rules)[0])


def forecasts(line: list[Board], rules: Rules, chance: random.Random) -> dict[int, float]:
    """By tenth of the range, the first chance in it, so that a game counts once in each."""
    sample = [board for board in line if chance.random() < SAMPLED]
    found = chances(sample, rules)
    return {min(9, int(promised * 10)): promised for promised in reversed(found)}


def measure(rules: Rules, games: int, seed: int, is_plain: bool) -> None:
    endings, times, cards, hints = Counter(), [], [], 0
    tenths, chance = defaultdict(list), random.Random(seed)
    for deck in random_decks(games, seed):
        line, ending = follow(deal(deck), rules, plain_choice if is_plain else choose, times)
        endings[ending] += 1
        cards.append(line[-1].collected)
        hints += len(line) - 1
        if not is_plain:
            for tenth, promised in forecasts(line, rules, chance).items():
                tenths[tenth].append((promised, line[-1].is_won))
    margin = 1.96 * statistics.pstdev(cards) / games**0.5
    print(f"draw {rules.draw}: won {share(endings[HintReason.WON], games)}")
    print(f"  cards up {statistics.mean(cards):.2f} ± {margin:.2f}")
    print(f"  neither won nor stuck {endings[HintReason.NO_HINT]}")
    print(f"  {len(times)} searches for {hints} hints")
    print(f"  processor time of a search: {spread(times)}, max {max(times):.0f} ms", flush=True)
    for _, pairs in sorted(tenths.items()):
        if len(pairs) >= ENOUGH:
            promised, won = zip(*pairs, strict=True)
            print(f"  chances {statistics.mean(promised):.1%}: won {share(sum(won), len(won))}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=5000, help="for each draw mode")
    parser.add_argument("--draw", type=int, choices=DRAWS, help="only this draw mode")
    parser.add_argument("--seed", type=int, default=random.randrange(10**9), help="fresh if unset")
    parser.add_argument("--plain", action="store_true", help="take the first plan, unsampled")
    kinds = parser.add_mutually_exclusive_group()
    kinds.add_argument("--passes", type=int, choices=PASSES)
    kinds.add_argument("--vegas", action="store_true")
    kinds.add_argument("--release", action="store_true", help="then the release, on the same deals")
    options = parser.parse_args()
    load(lambda: print("Compiling the solver."))
    print(f"seed {options.seed}")
    for draw in [options.draw] if options.draw else DRAWS:
        rules = Rules(draw, options.passes, Scoring.VEGAS if options.vegas else Scoring.NONE)
        measure(rules, options.games, options.seed, options.plain)
        if options.release:
            print("the release:", flush=True)
            flags = [f"--games={options.games}", f"--seed={options.seed}", f"--draw={draw}"]
            command = [sys.executable, "-m", "benchmarks.hints", *flags]
            subprocess.run(command + ["--plain"] * options.plain, cwd=unpacked(), check=True)


if __name__ == "__main__":
    main()
