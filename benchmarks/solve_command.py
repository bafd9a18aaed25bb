"""What `kosynka solve --verdict-only` adds to the search: python -m benchmarks.solve_command

The command uses every core that it may. `taskset -c 0` in front gives it one, as the search has.
"""

import argparse
import resource
import statistics
import subprocess
import sys
import tempfile
import time

from benchmarks.sampling import random_decks
from games.rules import DRAWS, Board, Rules, deal, format_deck
from games.solver.loading import load_deciding
from games.solver.solving import decide

COMMAND = [sys.executable, "-m", "config.cli", "solve", "--verdict-only", "--json"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=10_000, help="for each draw mode")
    parser.add_argument("--nodes", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--draw", type=int, choices=DRAWS, help="both if unset")
    parser.add_argument("--rounds", type=int, default=3, help="of both, by turns")
    options = parser.parse_args()
    load_deciding(lambda: print("Compiling the solver."))
    decks = list(random_decks(options.deals, options.seed))
    boards = list(map(deal, decks))
    with tempfile.NamedTemporaryFile("w") as file:
        print(*map(format_deck, decks), sep="\n", file=file, flush=True)
        for rules in map(Rules, [options.draw] if options.draw else DRAWS):
            arguments = [f"--draw={rules.draw}", f"--nodes={options.nodes}", file.name]
            rounds = [
                (search_alone(boards, rules, options.nodes), *run(arguments))
                for _ in range(options.rounds)
            ]
            search, first, last, whole = map(statistics.median, zip(*rounds, strict=True))
            print(
                f"draw {rules.draw}: the search {search:.2f} s, the whole process {whole:.2f} s, "
                f"{whole / search:.2f} times as much; answers from {first:.2f} s to {last:.2f} s"
            )


def search_alone(boards: list[Board], rules: Rules, nodes: int) -> float:
    start = time.process_time()
    for board in boards:
        decide(board, rules, nodes)
    return time.process_time() - start


def run(arguments: list[str]) -> tuple[float, float, float]:
    """Seconds until the first answer and the end, and the processor time of all threads."""
    used, start = _children_time(), time.perf_counter()
    with subprocess.Popen([*COMMAND, *arguments], stdout=subprocess.PIPE, bufsize=0) as process:
        assert process.stdout is not None
        process.stdout.read(1)
        first = time.perf_counter() - start
        process.communicate()
    if process.returncode:
        sys.exit(f"The command ended with status {process.returncode}.")
    return first, time.perf_counter() - start, _children_time() - used


def _children_time() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


if __name__ == "__main__":
    main()
