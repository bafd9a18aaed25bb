"""The rows under fixtures/, and boards built from them or drawn by hand."""

import json
import random
from functools import cache
from pathlib import Path

from games.rules import (
    ALL_CARDS,
    Board,
    Card,
    Column,
    Rules,
    deal,
    parse_deck,
    parse_line,
    play_line,
)

FIXTURES = Path(__file__).parent / "fixtures"


@cache
def rows(name):
    return [json.loads(line) for line in (FIXTURES / f"{name}.jsonl").read_text().splitlines()]


def cases(*kinds):
    return [row for row in rows("cases") if row["kind"] in kinds]


def position(row):
    """The board after a row's `line`, and its rules."""
    rules = Rules(row["draw"], row.get("passes"))
    board, _ = play_line(deal(parse_deck(row["deck"])), parse_line(row.get("line", "")), rules)
    return board, rules


def shuffled(seed):
    return tuple(random.Random(seed).sample(ALL_CARDS, len(ALL_CARDS)))


def cards(text):
    return tuple(Card.parse(word) for word in text.split())


def table(*columns, stock="", waste="", foundations=(0, 0, 0, 0), turn_overs=0):
    """A board with only the cards that matter. A column is `"face down | face up"`."""
    halves = [column.rpartition("|") for column in (*columns, *[""] * (7 - len(columns)))]
    tableau = tuple(Column(cards(down), cards(up)) for down, _, up in halves)
    return Board(cards(stock), cards(waste), foundations, tableau, turn_overs)
