"""The solver on deals with known verdicts: python -m benchmarks.solver FILE...

Each line of a file is JSON with a `deck`, a `draw`, another solver's `verdict` and maybe `passes`.
"""

import argparse
import json
import statistics
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

from benchmarks.sampling import known_deals, name_of
from games.solver.loading import load_solving
from games.solver.positions import ALL_PRUNING, Pruning
from games.solver.proof import prove
from games.solver.solving import solve
from games.solver.verdicts import Verdict
from tests.releases.release import unpacked
from tests.servers import ROOT

# Runs in either tree: the search alone had another name in the release.
TIMED_SEARCH = """
import json, sys, time
from games.rules import Board, Rules
from games.solver import loading, positions, solving
search = getattr(solving, "prove", solving.decide)
draw, nodes, boards = json.load(sys.stdin)
boards = [Board.from_text(board) for board in boards]
loading.load_solving(lambda: None)
start = time.process_time()
verdicts = [search(board, Rules(draw), nodes, positions.ALL_PRUNING)[0] for board in boards]
print(json.dumps([time.process_time() - start, verdicts]))
"""


def search_all(deals, rules, nodes, pruning):
    """Print the speed of the search alone, and return how many verdicts contradict the file's."""
    pairs, spent, start = Counter(), [], time.process_time()
    for board, row in deals:
        verdict, count, _ = prove(board, rules, nodes, pruning)
        pairs[verdict, row["verdict"]] += 1
        spent.append(count)
    seconds = time.process_time() - start
    found = Counter(verdict for verdict, _ in pairs.elements())
    false = pairs[Verdict.LOST, "winnable"] + pairs[Verdict.WINNABLE, "lost"]
    print(f"  {', '.join(f'{found[verdict]} {verdict}' for verdict in Verdict)}; {false} contrary")
    print(f"  {sum(spent):,} nodes, median {statistics.median(spent):,.0f}, in {seconds:.2f} s")
    print(f"  {sum(spent) / seconds / 1e6:.1f} million nodes a second", flush=True)
    return false


def solve_all(deals, rules, nodes):
    """With shortening, and the replay through the rules."""
    start = time.process_time()
    outcomes = [solve(board, rules, nodes) for board, _ in deals]
    ms = (time.process_time() - start) * 1000 / len(deals)
    if lengths := [len(outcome.solution) for outcome in outcomes if outcome.solution]:
        print(f"  solutions: median {statistics.median(lengths):g} moves, longest {max(lengths)}")
    print(f"  {ms:.0f} ms a deal, with its solution", flush=True)


def compare_with_release(deals, rules, nodes, rounds):
    """Search in both trees by turns, and return how many verdicts differ."""
    task = json.dumps([rules.draw, nodes, [board.to_text() for board, _ in deals]]).encode()

    def run(tree):
        command = [sys.executable, "-c", TIMED_SEARCH]
        return json.loads(subprocess.check_output(command, input=task, cwd=tree))

    runs = [(run(unpacked()), run(ROOT)) for _ in range(rounds)]
    ratios = sorted(today[0] / released[0] for released, today in runs)
    (_, before), (_, now) = runs[0]
    changed = sum(old != new for old, new in zip(before, now, strict=True))
    print(f"  against the release: {changed} other verdicts, and this much of its time:")
    print(f"  median {statistics.median(ratios):.2f}, from {ratios[0]:.2f} to {ratios[-1]:.2f}")
    return changed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--deals", type=int, help="only the first so many for each set of rules")
    parser.add_argument("--nodes", type=int, default=1_000_000)
    parser.add_argument("--search-only", action="store_true", help="leave the solutions out")
    parser.add_argument("--without", choices=[rule.name for rule in Pruning], help="a pruning rule")
    parser.add_argument("--release", type=int, metavar="ROUNDS", help="compare with the release")
    options = parser.parse_args()
    pruning = ALL_PRUNING & ~Pruning[options.without] if options.without else ALL_PRUNING
    load_solving(lambda: print("Compiling the solver."))
    false = 0
    for path in options.files:
        for rules, deals in known_deals(path, options.deals).items():
            print(f"{path.name}, {name_of(rules)}, {len(deals)} deals")
            false += search_all(deals, rules, options.nodes, pruning)
            if not (options.search_only or options.without):
                solve_all(deals, rules, options.nodes)
            if options.release and rules.passes is None:
                false += compare_with_release(deals, rules, options.nodes, options.release)
    return 1 if false else 0


if __name__ == "__main__":
    sys.exit(main())
