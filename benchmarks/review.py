"""What the searches of a review cost, and how often they suffice: python -m benchmarks.review

The games are random deals, played to their end by the plain hints with a random move now and then.
"""

import argparse
import random
import time
from collections import Counter
from itertools import islice

from benchmarks.sampling import MAIN_RULES, name_of, random_decks
from benchmarks.stopwatch import spread
from games.rules import deal, legal_moves, play
from games.rules.hints import advise
from games.solver.loading import load
from games.solver.review import review
from games.solver.solving import decide
from games.solver.verdicts import Verdict


def played(deck, rules, chance):
    line, moves = [deal(deck)], []
    while len(moves) < 300 and (plan := advise(line[-1], rules).plan):
        is_slip = chance.random() < 0.1
        slip = [chance.choice(legal_moves(line[-1], rules))]
        for move in slip if is_slip else [hint.move for hint in plan]:
            moves.append(move)
            line.append(play(line[-1], move, rules)[0])
    return line, moves


def decks_harder_than(nodes, rules, seed):
    for deck in random_decks(10**9, seed):
        if not nodes or decide(deal(deck), rules, nodes).verdict is Verdict.UNKNOWN:
            yield deck


def kind_of(found):
    if found.turning_point:
        return "foreseeable" if found.turning_point.foreseeable else "not foreseeable"
    if found.deal is Verdict.LOST:
        return "lost deal"
    return "never lost" if found.end is Verdict.WINNABLE else "out of budget"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100, help="for each set of rules")
    parser.add_argument("--seed", type=int, default=random.randrange(10**9), help="fresh if unset")
    parser.add_argument("--hard", type=int, metavar="NODES", help="only deals that take more")
    options = parser.parse_args()
    load(lambda: print("Compiling the solver."))
    print(f"seed {options.seed}")
    for rules in MAIN_RULES:
        kinds, times, chance = Counter(), [], random.Random(options.seed)
        for deck in islice(decks_harder_than(options.hard, rules, options.seed), options.games):
            line, moves = played(deck, rules, chance)
            start = time.process_time()
            kinds[kind_of(review(line, moves, rules))] += 1
            times.append((time.process_time() - start) * 1000)
        print(f"{name_of(rules)}: {dict(kinds)}")
        print(f"  processor time: {spread(times)}, max {max(times):.0f} ms", flush=True)


if __name__ == "__main__":
    main()
