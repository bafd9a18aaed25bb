"""The options of `kosynka solve`."""

import argparse
import re

from games.cli.reading import STANDARD_INPUT
from games.rules import DRAWS, PASSES, Order
from games.solver.verdicts import DEFAULT_NODES
from kosynka.arguments import whole_number

MOST_NODES = 10**9


def parse_options(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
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
