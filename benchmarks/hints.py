"""How often following hints wins, and what a hint costs: python -m benchmarks.hints"""

import argparse
import random
import time
from collections import Counter

from benchmarks.sampling import random_decks, share
from benchmarks.stopwatch import spread
from games.rules import DRAWS, Rules, deal, play_line
from games.rules.hints import advise, plain_choice
from games.solver.hints.monte_carlo import choose
from games.solver.loading import load


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000, help="for each draw mode")
    parser.add_argument("--draw", type=int, choices=DRAWS, help="only this draw mode")
    parser.add_argument("--seed", type=int, default=random.randrange(10**9), help="fresh if unset")
    parser.add_argument("--plain", action="store_true", help="take the first plan, unsampled")
    options = parser.parse_args()
    load(lambda: print("Compiling the solver."))
    print(f"seed {options.seed}")
    for draw in [options.draw] if options.draw else DRAWS:
        rules, endings, times, hints = Rules(draw), Counter[str](), [], 0
        for deck in random_decks(options.games, options.seed):
            board = deal(deck)
            while not board.is_won:
                start = time.process_time()
                advice = advise(board, rules, plain_choice if options.plain else choose)
                times.append((time.process_time() - start) * 1000)
                if not advice.plan:
                    break
                # The service hands a plan out move by move, without searching again.
                board, _ = play_line(board, [hint.move for hint in advice.plan], rules)
                hints += len(advice.plan)
            endings["won" if board.is_won else advice.reason] += 1
        print(f"draw {draw}: won {share(endings['won'], options.games)}")
        print(f"  stuck {endings['stuck']}, neither won nor stuck {endings['no_hint']}")
        print(f"  {len(times)} searches for {hints} hints")
        print(f"  processor time of a search: {spread(times)}, max {max(times):.0f} ms", flush=True)


if __name__ == "__main__":
    main()
