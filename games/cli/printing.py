"""Results, for programs and for people."""

import json
import textwrap
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from games.cli.entries import Entry
from games.rules import Move, Rules, Setup, format_deck, format_position
from games.solver.verdicts import Outcome, Verdict

_WIDTH, _MARGIN, _CARDS_IN_A_ROW = 80, 9, 24


class Solved(NamedTuple):
    entry: Entry
    setup: Setup
    rules: Rules
    outcome: Outcome
    ms: int


def as_json(solved: Solved) -> str:
    """`passes`, `position` and `file` are written only where they apply."""
    entry, setup, rules, outcome, ms = solved
    deck, moves = setup.deck, outcome.solution
    result: dict[str, object] = {
        "deck": deck and format_deck(deck),
        "draw": rules.draw,
        "verdict": outcome.verdict,
        "nodes": outcome.nodes,
        "ms": ms,
        "solution": moves and [move.to_json() for move in moves],
    }
    if rules.passes:
        result["passes"] = rules.passes
    if not deck or setup.board.waste:
        result["position"] = format_position(setup.board)
    if entry.file:
        result["file"] = entry.file
    return json.dumps(result)


def as_text(solved: Solved) -> str:
    entry, setup, rules, outcome, ms = solved
    moves = outcome.solution
    finding = {
        Verdict.WINNABLE: "winnable"
        + ("" if moves is None else f" in {_counted(len(moves), 'move')}"),
        Verdict.LOST: "lost, whatever is played",
        Verdict.UNKNOWN: "unknown; a larger --nodes may decide it",
    }[outcome.verdict]
    place = entry.place if entry.file else entry.place.capitalize()
    limit = {None: "", 1: ", 1 pass"}.get(rules.passes, f", {rules.passes} passes")
    cost = f"{_counted(outcome.nodes, 'node')}, {ms:,} ms"
    lines = [f"{place}, draw {rules.draw}{limit}: {finding} ({cost})"]
    if deck := setup.fresh_deck:
        rows = [deck[at : at + _CARDS_IN_A_ROW] for at in range(0, len(deck), _CARDS_IN_A_ROW)]
        lines += _labelled("Deck:", list(map(format_deck, rows)))
    else:
        lines += _labelled("Board:", format_position(setup.board).splitlines())
    if moves:
        lines += _labelled("Moves:", textwrap.wrap(_notation(moves), _WIDTH - _MARGIN))
    return "\n".join(lines) + "\n"


def summary(verdicts: Counter[Verdict], unreadable: int) -> str:
    counts = ", ".join(f"{verdicts[verdict]:,} {verdict}" for verdict in Verdict)
    skipped = f" {unreadable:,} more could not be read." if unreadable else ""
    return f"{_counted(verdicts.total(), 'deal')}: {counts}.{skipped}"


def _labelled(label: str, lines: list[str]) -> list[str]:
    return [f"  {label if at == 0 else ''}".ljust(_MARGIN) + line for at, line in enumerate(lines)]


def _notation(moves: Sequence[Move]) -> str:
    """Several taps on the stock in a row are written as one word: `draw*3`."""
    runs = [(word, len(list(run))) for word, run in groupby(map(str, moves))]
    return " ".join(word if times == 1 else f"{word}*{times}" for word, times in runs)


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
