"""`kosynka solve`: its options, and its run through the files, printing each deal when solved."""

import gc
import io
import os
import re
import signal
import sys
import textwrap
import time
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import groupby
from threading import Lock
from typing import Never

from tqdm import tqdm

from games.cli.blocks import NEARLY_A_DECK
from games.cli.entries import Entry
from games.cli.pipeline import in_order
from games.cli.printing import Solved, as_json, as_text, summary
from games.cli.reading import STANDARD_INPUT, UnreadableFileError, name_of, read_lines
from games.cli.splitting import split_deals
from games.rules import DRAWS, PASSES, Board, Order, Rules
from games.rules.cards import BY_CODE
from games.rules.formats.deal_numbers import number_without_scheme, scheme_and_number
from games.rules.formats.words import words_of
from games.solver.verdicts import DEFAULT_NODES, Outcome, Verdict
from kosynka.arguments import whole_number

MOST_NODES = 10**9
Solve = Callable[[Board, Rules, int], Outcome]


class _Solver:
    """From an entry to its result or its message. It is called from several threads."""

    def __init__(self, options: Namespace) -> None:
        self.options, self.loading = options, Lock()
        self.solve: Solve | None = None

    def __call__(self, entry: Entry | str) -> Solved | str:
        if isinstance(entry, str):
            return entry
        if (setup := entry.setup) is None:
            return f"{entry.place}: {entry.fault}"
        with self.loading:
            solve = self.solve = self.solve or self._load()
        rules = Rules(self.options.draw or setup.draw or 1, self.options.passes or setup.passes)
        start = time.thread_time()
        outcome = solve(setup.board, rules, self.options.nodes)
        return Solved(entry, setup, rules, outcome, round((time.thread_time() - start) * 1000))

    def _load(self) -> Solve:
        # NumPy would start a thread for each core, with its memory, for algebra that we never do.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        # Imported late: `--help` and unreadable input need no Numba.
        from games.solver import loading, solving

        load = loading.load_deciding if self.options.verdict_only else loading.load_solving
        load(lambda: _print_to_stderr("Compiling the solver. This happens only the first time."))
        gc.freeze()  # keeps garbage collections from walking through all of Numba's objects
        if self.options.verdict_only:
            return solving.decide
        return solving.solve_shortest if self.options.shortest else solving.solve


def main(arguments: list[str]) -> int:
    options = _parse_options(arguments)
    # As any filter does, end at once on Ctrl+C, or when `head` has read enough.
    for name in ("SIGINT", "SIGPIPE"):
        if hasattr(signal, name):  # Windows has no SIGPIPE
            signal.signal(getattr(signal, name), signal.SIG_DFL)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a file's name may hold anything
    is_typed = STANDARD_INPUT in options.files and bool(sys.stdin) and sys.stdin.isatty()
    if is_typed:
        end = "Ctrl+Z and Enter" if sys.platform == "win32" else "Ctrl+D"
        _print_to_stderr(f"Type or paste the deals, then press {end}.")

    verdicts, unreadable = Counter[Verdict](), 0
    # With `disable=None`, the bar shows only on a terminal.
    with tqdm(unit="deal", leave=False, disable=is_typed or None) as bar:
        for results in in_order(_Solver(options), _with_total(_entries(options), bar)):
            solved = [result for result in results if isinstance(result, Solved)]
            verdicts.update(result.outcome.verdict for result in solved)
            unreadable += len(results) - len(solved)
            with tqdm.external_write_mode():
                _report(results, as_json if options.json else as_text)
            bar.update(len(results))
    if verdicts and verdicts.total() + unreadable > 1 and not options.json:
        _write(summary(verdicts, unreadable))
    return 1 if unreadable else 0


def _entries(options: Namespace) -> Iterator[Entry | str]:
    """The entries of each file, and a message for a file that gives none."""
    for file in options.files:
        if _is_deal(file):
            lines, name = iter(file.splitlines()), textwrap.shorten(file, 60, placeholder=" …")
        else:
            lines, name = read_lines(file), name_of(file) if len(options.files) > 1 else ""
        entry = None
        try:
            for entry in split_deals(lines, Order(options.order)):
                yield entry._replace(file=name) if name else entry
        except UnreadableFileError as error:
            yield str(error)
            continue
        if entry is None:
            yield f"there is no deal in {name or 'the input'}. Write 52 cards on a line."


def _is_deal(argument: str) -> bool:
    """Whether it is a deal, or an attempt at one, in place of a file's name."""
    if os.path.lexists(argument):
        return False
    card_count = sum(word in BY_CODE for word in words_of(argument))
    is_number = scheme_and_number(argument) or number_without_scheme(argument)
    return bool(is_number) or argument.isdecimal() or card_count >= NEARLY_A_DECK


def _with_total(entries: Iterator[Entry | str], bar: "tqdm[Never]") -> Iterator[Entry | str]:
    """The bar gets its total once the input has ended."""
    count = 0
    for entry in entries:
        count += 1
        yield entry
    bar.total = count
    bar.refresh()


def _report(results: list[Solved | str], as_output: Callable[[Solved], str]) -> None:
    for is_fault, run in groupby(results, lambda result: isinstance(result, str)):
        lines = [f"kosynka: {each}" if isinstance(each, str) else as_output(each) for each in run]
        (_print_to_stderr if is_fault else _write)("\n".join(lines))


def _write(text: str) -> None:
    try:
        print(text, flush=True)
    except OSError as error:
        # Otherwise Python would flush again as it exits, and complain a second time.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(f"kosynka: cannot write the results: {error.strerror}.")


def _print_to_stderr(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def _parse_options(arguments: list[str]) -> Namespace:
    parser = ArgumentParser(
        prog="kosynka solve",
        description="Say which deals can be won, and how. The solver sees every card.",
        epilog="A deal is 52 cards, a number such as pysolfc:24, or a board or a saved game from "
        "another program; a game in progress will do too. A CSV or TSV file needs a column named "
        "deck. The exit status is 1 if anything cannot be read.",
    )
    parser.add_argument(
        "files",
        nargs="*",
        default=[STANDARD_INPUT],
        metavar="FILE",
        help="files of deals, or deals themselves (default: standard input)",
    )
    parser.add_argument(
        "--draw",
        type=int,
        choices=DRAWS,
        help="how many cards a draw turns (default: what the file says, or else 1)",
    )
    parser.add_argument(
        "--passes",
        type=int,
        choices=PASSES,
        help="the most passes through the stock (default: what the file says, or else no limit)",
    )
    parser.add_argument(
        "--order",
        choices=[order.value for order in Order],
        default=Order.ROWS.value,
        help="how a plain list of cards runs: row by row as dealt (the default), or column by "
        "column and then the stock from its last card, as in MinimalKlondike",
    )
    parser.add_argument(
        "--nodes",
        type=_node_count,
        default=DEFAULT_NODES,
        metavar="N",
        help="give up on a deal after this many positions (default: %(default)s)",
    )
    effort = parser.add_mutually_exclusive_group()
    effort.add_argument(
        "--shortest", action="store_true", help="spend a second or two on a near-shortest win"
    )
    effort.add_argument(
        "--verdict-only", action="store_true", help="leave solutions out, which is much faster"
    )
    parser.add_argument("--json", action="store_true", help="write a line of JSON for each deal")
    return parser.parse_intermixed_args(arguments)


def _node_count(text: str) -> int:
    is_grouped = re.fullmatch(r"\d{1,3}([,_ ]\d{3})+", text)
    return whole_number(re.sub(r"\D", "", text) if is_grouped else text, most=MOST_NODES)
