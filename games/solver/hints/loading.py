"""The hints' part of `games.solver.loading`."""

from games.rules import ALL_CARDS, DRAWS, Card, Rules, deal
from games.rules.bitboards import BIT
from games.rules.hints.state import GOES_UP, view_of
from games.solver.hints.monte_carlo import choose


def load_hints() -> None:
    """Read the weights, and call every compiled function that a hint or a review can reach."""
    raise_ace = (BIT[Card.parse("AD")] << GOES_UP,)
    for draw in DRAWS:
        choose(view_of(deal(ALL_CARDS), Rules(draw)), [raise_ace, raise_ace])
