"""Getting the machine code ready, so that no request waits for the compiler."""

from collections.abc import Callable

from games.rules import ALL_CARDS, Rules, deal
from games.solver.difficulty import grade
from games.solver.hints.loading import load_hints
from games.solver.jit import announcing
from games.solver.solving import solve

# The cards in order make an easy win, which passes through every compiled function.
_BOARD, _RULES = deal(ALL_CARDS), Rules()


def load(announce: Callable[[], None]) -> None:
    """Compile all that a request can reach, or load it from the cache.

    `announce` is called once, beforehand, if anything has to be compiled.
    """
    with announcing(announce):
        solve(_BOARD, _RULES)
        grade(_BOARD, _RULES)
        load_hints()


def load_solving(announce: Callable[[], None]) -> None:
    """`load`, for a caller that needs only `solve`."""
    with announcing(announce):
        solve(_BOARD, _RULES)
