"""The hints' part of `games.solver.loading`."""

from games.rules import ALL_CARDS, Card, Rules, deal
from games.rules.bitboards import BIT
from games.rules.hints.state import GOES_UP, view_of
from games.solver.hints.monte_carlo import choose


def load_hints() -> None:
    """Call every compiled function that a hint can reach."""
    raise_ace = (BIT[Card.parse("AD")] << GOES_UP,)
    choose(view_of(deal(ALL_CARDS), Rules()), [raise_ace, raise_ace])
