"""How near the solutions come to the shortest: python -m benchmarks.shortest FILE

Each line of the file is JSON with a `deck`, a `draw` and the proven `shortest` win, which leaves
turn-overs out, as the tables of KSolve do.
"""

import argparse
import resource
import statistics
import sys
import time
from pathlib import Path

from benchmarks.sampling import known_deals, name_of
from benchmarks.stopwatch import spread
from games.rules import TURN_OVER
from games.solver.loading import load_solving
from games.solver.solving import solve, solve_shortest


def measure(effort, deals, rules):
    excesses, times = [], []
    for board, row in deals:
        start = time.process_time()
        solution = effort(board, rules).solution
        times.append((time.process_time() - start) * 1000)
        if solution:
            excesses.append(sum(move != TURN_OVER for move in solution) / row["shortest"] - 1)
    print(f"  {effort.__name__}: {len(excesses)} solved, mean {statistics.mean(excesses):+.2%}")
    print(f"    from {min(excesses):+.1%} to {max(excesses):+.1%}; {excesses.count(0)} as short")
    print(f"    processor time: mean {statistics.mean(times):.0f} ms, {spread(times)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--deals", type=int, help="only the first so many for each draw mode")
    parser.add_argument("--quick-only", action="store_true", help="leave `solve_shortest` out")
    options = parser.parse_args()
    load_solving(lambda: print("Compiling the solver."))
    for rules, deals in known_deals(options.file, options.deals).items():
        print(f"{name_of(rules)}, {len(deals)} deals")
        for effort in [solve] if options.quick_only else [solve, solve_shortest]:
            measure(effort, deals, rules)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(f"peak memory of the process: {peak >> (20 if sys.platform == 'darwin' else 10)} MB")


if __name__ == "__main__":
    main()
