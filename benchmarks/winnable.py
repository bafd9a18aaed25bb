"""The share of random deals that can be won: python -m benchmarks.winnable"""

import argparse
import random
import time
from collections import Counter

from benchmarks.sampling import name_of, random_decks, share
from games.rules import DRAWS, PASSES, Rules, deal
from games.solver.difficulty import grade
from games.solver.loading import load
from games.solver.solving import decide
from games.solver.verdicts import Verdict


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=10_000, help="for each set of rules")
    parser.add_argument("--nodes", type=int, default=30_000_000)
    parser.add_argument("--seed", type=int, default=random.randrange(10**9), help="fresh if unset")
    parser.add_argument("--draw", type=int, choices=DRAWS, help="only this draw mode")
    parser.add_argument("--passes", type=int, choices=PASSES, nargs="+", default=[None])
    options = parser.parse_args()
    load(lambda: print("Compiling the solver."))
    print(f"seed {options.seed}")
    draws = [options.draw] if options.draw else DRAWS
    for rules in (Rules(draw, passes) for draw in draws for passes in options.passes):
        verdicts, grades, quick, start = Counter(), Counter(), 0, time.process_time()
        for board in map(deal, random_decks(options.deals, options.seed)):
            outcome = decide(board, rules, options.nodes)
            verdicts[outcome.verdict] += 1
            quick += outcome.verdict is not Verdict.UNKNOWN and outcome.nodes <= 1_000_000
            if outcome.verdict is Verdict.WINNABLE and rules.passes is None:
                grades[grade(board, rules) or "between"] += 1
        print(f"{name_of(rules)}: winnable {share(verdicts[Verdict.WINNABLE], options.deals)}")
        print(f"  lost {verdicts[Verdict.LOST]}, unknown {verdicts[Verdict.UNKNOWN]}")
        seconds = time.process_time() - start
        print(f"  {quick} decided within a million nodes; {seconds:.0f} s", flush=True)
        if grades:
            print(f"  the winnable ones by difficulty: {dict(grades)}", flush=True)


if __name__ == "__main__":
    main()
