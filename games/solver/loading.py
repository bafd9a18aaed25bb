"""Getting the machine code ready, so that no request waits for the compiler."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from numba.core import event

from games.rules import ALL_CARDS, Rules, deal
from games.solver.solving import solve


def load(announce: Callable[[], None]) -> None:
    """Compile all that a request can reach, or load it from the cache.

    `announce` is called once, beforehand, if anything has to be compiled.
    """
    with _announcing(announce):
        _solve_once()


def load_solving(announce: Callable[[], None]) -> None:
    """`load`, for a caller that needs only `solve`."""
    with _announcing(announce):
        _solve_once()


def _solve_once() -> None:
    # The cards in order make an easy win, which passes through every compiled function.
    solve(deal(ALL_CARDS), Rules())


def _announcing(announce: Callable[[], None]) -> AbstractContextManager[None]:
    pending = [announce]

    class Listener(event.Listener):
        def on_start(self, event: object) -> None:
            if pending:
                pending.pop()()

        def on_end(self, event: object) -> None:
            pass

    return event.install_listener("numba:compile", Listener())
