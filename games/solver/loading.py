"""Getting the machine code ready, so that no request waits for the compiler.

Each function compiles code or loads it from the cache. It calls `announce` once, beforehand, if
anything has to be compiled.
"""

from collections.abc import Callable

from games.rules import ALL_CARDS, Rules, deal
from games.solver.jit import announcing
from games.solver.solving import decide, solve
from games.solver.table import new_table, refill_slots

# The cards in order make an easy win, which passes through every compiled function.
_BOARD, _RULES = deal(ALL_CARDS), Rules()


def load(announce: Callable[[], None]) -> None:
    """All that a request can reach."""
    # Imported late: `kosynka solve` starts sooner without them.
    from games.solver.difficulty import grade
    from games.solver.hints.loading import load_hints

    with announcing(announce):
        load_solving(lambda: None)
        grade(_BOARD, _RULES)
        load_hints()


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
