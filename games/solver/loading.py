"""Getting the machine code ready, so that no request waits for the compiler."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from numba.core import event

from games.rules import ALL_CARDS, Card, Rules, deal
from games.rules.hints import state as layouts
from games.solver.difficulty import grade
from games.solver.hints.monte_carlo import choose
from games.solver.solving import solve

# The cards in order make an easy win, which passes through every compiled function.
_BOARD, _RULES = deal(ALL_CARDS), Rules()


def load(announce: Callable[[], None]) -> None:
    """Compile all that a request can reach, or load it from the cache.

    `announce` is called once, beforehand, if anything has to be compiled.
    """
    raise_ace = (layouts.BIT[Card.parse("AD")] << layouts.GOES_UP,)
    with _announcing(announce):
        solve(_BOARD, _RULES)
        grade(_BOARD, _RULES)
        choose(layouts.view_of(_BOARD, _RULES), [raise_ace, raise_ace])


def load_solving(announce: Callable[[], None]) -> None:
    """`load`, for a caller that needs only `solve`."""
    with _announcing(announce):
        solve(_BOARD, _RULES)


def _announcing(announce: Callable[[], None]) -> AbstractContextManager[None]:
    pending = [announce]

    class Listener(event.Listener):
        def on_start(self, event: object) -> None:
            if pending:
                pending.pop()()

        def on_end(self, event: object) -> None:
            pass

    return event.install_listener("numba:compile", Listener())
