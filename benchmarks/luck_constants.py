"""The two constants of luck and foresight: python -m benchmarks.luck_constants

They are `MEAN_OPENING_CHANCE`, to be measured again after a change of the weights or of
`games.solver.luck`, and `WINNABLE_SHARE`, after a change of the exact search.
"""

import argparse
import random

from benchmarks.sampling import mean_of, random_decks, share
from games.rules import DRAWS, Rules, deal
from games.solver.loading import load
from games.solver.luck import opening_chance
from games.solver.solving import Verdict, decide
from games.solver.verdicts import DEALING_NODES


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=40_000, help="for each draw")
    parser.add_argument("--seed", type=int, default=random.randrange(10**9), help="fresh if unset")
    options = parser.parse_args()
    load(lambda: print("Compiling the solver."))
    print(f"seed {options.seed}")
    for rules in map(Rules, DRAWS):
        chances, accepted = [], 0
        for board in map(deal, random_decks(options.deals, options.seed)):
            chances.append(opening_chance(board, rules))
            accepted += decide(board, rules, DEALING_NODES).verdict is Verdict.WINNABLE
        print(f"draw {rules.draw}: mean opening chance {mean_of(chances, digits=4)}")
        print(f"  accepted as winnable {share(accepted, options.deals)}", flush=True)


if __name__ == "__main__":
    main()
