"""The solver on deals with known verdicts: python -m benchmarks.solver FILE...

Each line of a file is JSON with a `deck`, a `draw` and another solver's `verdict`.
"""

import argparse
import json
import statistics
import sys
import time
from collections import Counter
from pathlib import Path

from games.rules import DRAWS, Rules, deal, parse_deck
from games.solver.loading import load_solving
from games.solver.positions import ALL_PRUNING, Pruning
from games.solver.solving import decide, solve
from games.solver.verdicts import Verdict


def search_all(rows, rules, nodes, pruning):
    """Print the speed of the search alone, and return how many verdicts contradict the file's."""
    pairs, spent, seconds = Counter(), [], 0.0
    for row in rows:
        board, start = deal(parse_deck(row["deck"])), time.process_time()
        verdict, count, _ = decide(board, rules, nodes, pruning)
        seconds += time.process_time() - start
        pairs[verdict, row["verdict"]] += 1
        spent.append(count)
    found = Counter(verdict for verdict, _ in pairs.elements())
    false = pairs[Verdict.LOST, "winnable"] + pairs[Verdict.WINNABLE, "lost"]
    print(f"  {', '.join(f'{found[verdict]} {verdict}' for verdict in Verdict)}; {false} contrary")
    print(f"  {sum(spent):,} nodes, median {statistics.median(spent):,.0f}, in {seconds:.2f} s")
    print(f"  {sum(spent) / seconds / 1e6:.1f} million nodes a second", flush=True)
    return false


def solve_all(rows, rules, nodes):
    """With shortening, and the replay through the rules."""
    start = time.process_time()
    outcomes = [solve(deal(parse_deck(row["deck"])), rules, nodes) for row in rows]
    ms = (time.process_time() - start) * 1000 / len(rows)
    if lengths := [len(outcome.solution) for outcome in outcomes if outcome.solution]:
        print(f"  solutions: median {statistics.median(lengths):g} moves, longest {max(lengths)}")
    print(f"  {ms:.0f} ms a deal, with its solution", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--nodes", type=int, default=1_000_000)
    parser.add_argument("--search-only", action="store_true", help="leave the solutions out")
    parser.add_argument("--without", choices=[rule.name for rule in Pruning], help="a pruning rule")
    options = parser.parse_args()
    pruning = ALL_PRUNING & ~Pruning[options.without] if options.without else ALL_PRUNING
    load_solving(lambda: print("Compiling the solver."))
    false = 0
    for path in options.files:
        known = [json.loads(line) for line in path.read_text().splitlines() if line.strip()]
        for draw in DRAWS:
            if rows := [row for row in known if row["draw"] == draw]:
                print(f"{path.name}, draw {draw}, {len(rows)} deals")
                false += search_all(rows, Rules(draw), options.nodes, pruning)
                if not (options.search_only or options.without):
                    solve_all(rows, Rules(draw), options.nodes)
    return 1 if false else 0


if __name__ == "__main__":
    sys.exit(main())
