"""Getting the machine code ready, so that no request waits for the compiler.

Each function compiles code or loads it from the cache. It calls `announce` once, beforehand, if
anything has to be compiled.
"""

from collections.abc import Callable

from games.rules import ALL_CARDS, DRAWS, Card, Rules, deal
from games.rules.bitboards import BIT
from games.rules.hints.state import GOES_UP, view_of
from games.solver.jit import announcing
from games.solver.solving import decide, solve
from games.solver.table import new_table, refill_slots

# The cards in order make an easy win, which passes through every compiled function.
_BOARD, _RULES = deal(ALL_CARDS), Rules()


def load(announce: Callable[[], None]) -> None:
    """All that a request can reach, with the evaluation's weights."""
    # Imported late: `kosynka solve` starts sooner without them.
    from games.solver.choosing import choose
    from games.solver.difficulty import grade
    from games.solver.luck import opening_chance

    with announcing(announce):
        load_solving(lambda: None)
        grade(_BOARD, _RULES)
        opening_chance(_BOARD, _RULES)
        raise_ace = (BIT[Card.parse("AD")] << GOES_UP,)
        for draw in DRAWS:
            choose(view_of(_BOARD, Rules(draw)), [raise_ace, raise_ace])


def load_solving(announce: Callable[[], None]) -> None:
    """What `solve`, `solve_shortest` and `decide` need."""
    with announcing(announce):
        load_deciding(lambda: None)
        solve(_BOARD, _RULES)


def load_deciding(announce: Callable[[], None]) -> None:
    """What `decide` needs."""
    with announcing(announce):
        decide(_BOARD, _RULES)
        refill_slots(new_table())
