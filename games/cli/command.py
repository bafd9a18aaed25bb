"""The options of `kosynka solve`, and its run through the deals."""

import argparse
import os
import re
import signal
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from multiprocessing.pool import ThreadPool

from django.core.management import CommandError
from tqdm import tqdm

from games.cli.printing import Solved, as_json, as_text, summary
from games.cli.reading import read_text
from games.cli.splitting import Entry, split_deals
from games.rules import DRAWS, Rules, deal
from games.solver.verdicts import DEFAULT_NODES, Verdict
from kosynka.arguments import whole_number

MOST_NODES = 10**9


def main(arguments: list[str]) -> int:
    options = _parser().parse_args(arguments)
    # As any filter does, end at once on Ctrl+C, or when `head` has read enough.
    for number in (signal.SIGINT, signal.SIGPIPE):
        signal.signal(number, signal.SIG_DFL)
    if options.file == "-" and sys.stdin and sys.stdin.isatty():
        _tell("Type or paste the deals, then press Ctrl+D.")
    entries = list(split_deals(read_text(options.file)))
    if not entries:
        raise CommandError("there is no deal in the input. Write 52 cards on a line.")
    unreadable = [entry for entry in entries if entry.fault]
    for entry in unreadable:
        _tell(f"kosynka: {entry.place}: {entry.fault}")

    deals, verdicts = [entry for entry in entries if entry.deck], Counter[Verdict]()
    for solved in _solve_all(deals, options.draw, options.nodes) if deals else ():
        verdicts[solved.outcome.verdict] += 1
        _write(as_json(solved) if options.json else as_text(solved))
    if deals and len(entries) > 1 and not options.json:
        _write(summary(verdicts, len(unreadable)))
    return 1 if unreadable else 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="kosynka solve",
        description="Say which deals can be won, and how. The solver sees every card.",
        epilog="A deal is 52 cards in dealing order, ShootMe digits, a PySol board or Solvitaire "
        "JSON, on one line or laid out over several. The exit status is 1 if any cannot be read.",
    )
    parser.add_argument(
        "file", nargs="?", default="-", metavar="FILE", help="the deals (default: standard input)"
    )
    parser.add_argument(
        "--draw",
        type=int,
        choices=DRAWS,
        help='how many cards a draw turns (default: a JSON row\'s own "draw", or else 1)',
    )
    parser.add_argument(
        "--nodes",
        type=_node_count,
        default=DEFAULT_NODES,
        metavar="N",
        help="give up on a deal after this many positions (default: %(default)s)",
    )
    parser.add_argument("--json", action="store_true", help="write a line of JSON for each deal")
    return parser


def _node_count(text: str) -> int:
    is_grouped = re.fullmatch(r"\d{1,3}([,_ ]\d{3})+", text)
    return whole_number(re.sub(r"\D", "", text) if is_grouped else text, most=MOST_NODES)


def _solve_all(deals: Sequence[Entry], draw: int | None, nodes: int) -> Iterator[Solved]:
    """In input order. Threads are enough to use every core, as a search releases the GIL."""
    # Imported late: `--help` and unreadable input need no Numba.
    from games.solver.loading import load_solving
    from games.solver.solving import solve

    def solve_one(entry: Entry) -> Solved:
        rules, start = Rules(draw or entry.draw or 1), time.thread_time()
        outcome = solve(deal(entry.deck), rules, nodes)
        return Solved(entry, rules.draw, outcome, round((time.thread_time() - start) * 1000))

    load_solving(lambda: _tell("Compiling the solver. This happens only the first time."))
    with ThreadPool(min(len(deals), _cores())) as pool:
        # With `disable=None`, the bar shows only on a terminal.
        yield from tqdm(
            pool.imap(solve_one, deals), total=len(deals), unit="deal", leave=False, disable=None
        )


def _cores() -> int:
    """Those that this process may use, where the system can tell."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _write(text: str) -> None:
    try:
        with tqdm.external_write_mode():
            print(text, flush=True)
    except OSError as error:
        # Or Python would try again as it exits, and complain a second time.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise CommandError(f"cannot write the results: {error.strerror}.") from None


def _tell(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
