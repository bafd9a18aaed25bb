"""Random deals, and shares with their margins."""

import math
import random
from collections.abc import Iterator

from games.rules import ALL_CARDS, Cards


def random_decks(count: int, seed: int) -> Iterator[Cards]:
    chance = random.Random(seed)
    for _ in range(count):
        yield tuple(chance.sample(ALL_CARDS, len(ALL_CARDS)))


def share(count: int, total: int) -> str:
    """With the margin of a 95% confidence interval."""
    part = count / total
    margin = 1.96 * math.sqrt(part * (1 - part) / total)
    return f"{count} of {total}, {100 * part:.2f} ± {100 * margin:.2f}%"
