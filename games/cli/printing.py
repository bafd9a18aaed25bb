"""Results, for programs and for people."""

import json
import textwrap
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from games.cli.splitting import Entry
from games.rules import Move, format_deck
from games.solver.verdicts import Outcome, Verdict

_WIDTH = 80
_INDENT = "  "


class Solved(NamedTuple):
    entry: Entry
    draw: int
    outcome: Outcome
    ms: int


def as_json(solved: Solved) -> str:
    moves = solved.outcome.solution
    return json.dumps(
        {
            "deck": format_deck(solved.entry.deck),
            "draw": solved.draw,
            "verdict": solved.outcome.verdict,
            "nodes": solved.outcome.nodes,
            "ms": solved.ms,
            "solution": moves and [move.to_json() for move in moves],
        }
    )


def as_text(solved: Solved) -> str:
    entry, draw, outcome, ms = solved
    moves = outcome.solution or ()
    finding = {
        Verdict.WINNABLE: f"winnable in {len(moves)} moves",
        Verdict.LOST: "lost, whatever is played",
        Verdict.UNKNOWN: "unknown; a larger --nodes may decide it",
    }[outcome.verdict]
    cost = f"{_counted(outcome.nodes, 'node')}, {ms:,} ms"
    lines = [f"{entry.place.capitalize()}, draw {draw}: {finding} ({cost})"]
    for label, text in (("Deck:  ", format_deck(entry.deck)), ("Moves: ", _notation(moves))):
        margin = _INDENT + label
        lines += textwrap.wrap(
            text, _WIDTH, initial_indent=margin, subsequent_indent=" " * len(margin)
        )
    return "\n".join(lines) + "\n"


def summary(verdicts: Counter[Verdict], unreadable: int) -> str:
    counts = ", ".join(f"{verdicts[verdict]:,} {verdict}" for verdict in Verdict)
    skipped = f" {unreadable:,} more could not be read." if unreadable else ""
    return f"{_counted(verdicts.total(), 'deal')}: {counts}.{skipped}"


def _notation(moves: Sequence[Move]) -> str:
    """Several taps on the stock in a row are written as one word: `draw*3`."""
    runs = [(word, len(list(run))) for word, run in groupby(map(str, moves))]
    return " ".join(word if times == 1 else f"{word}*{times}" for word, times in runs)


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
