"""Deals, random or from a file, and shares with their margins."""

import json
import math
import random
import statistics
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from games.rules import ALL_CARDS, Board, Cards, Rules, deal, parse_deck

# No limit, both kinds of Vegas, and the usual limit for draw one.
MAIN_RULES = (Rules(1), Rules(3), Rules(1, 1), Rules(3, 3), Rules(1, 3))


def name_of(rules: Rules) -> str:
    return f"draw {rules.draw}" + (f", passes {rules.passes}" if rules.passes else "")


def known_deals(path: Path, most: int | None) -> dict[Rules, list[tuple[Board, dict]]]:
    """The boards of a JSON Lines file with their rows, `most` for each set of rules."""
    deals = defaultdict(list)
    for row in (json.loads(line) for line in path.read_text().splitlines() if line.strip()):
        deals[Rules(row["draw"], row.get("passes"))].append((deal(parse_deck(row["deck"])), row))
    return {rules: found[:most] for rules, found in deals.items()}


def random_decks(count: int, seed: int) -> Iterator[Cards]:
    chance = random.Random(seed)
    for _ in range(count):
        yield tuple(chance.sample(ALL_CARDS, len(ALL_CARDS)))


def share(count: int, total: int) -> str:
    """With the margin of a 95% confidence interval."""
    part = count / total
    margin = 1.96 * math.sqrt(part * (1 - part) / total)
    return f"{count} of {total}, {100 * part:.2f} ± {100 * margin:.2f}%"


def mean_of(values: Sequence[float], digits: int = 3) -> str:
    """With the margin of a 95% confidence interval."""
    margin = 1.96 * statistics.pstdev(values) / math.sqrt(len(values))
    return f"{statistics.fmean(values):.{digits}f} ± {margin:.{digits}f}"
