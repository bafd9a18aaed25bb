"""Asking the solver about a game."""

import os
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import accumulate
from threading import BoundedSemaphore
from typing import TYPE_CHECKING
from uuid import UUID

from django.utils import timezone

from games.models import Game, Unranked
from games.rules import take_back
from games.services.errors import BusyError, RefusedError
from games.services.history import last_of_line
from games.services.turns import searched_turn
from kosynka.players.models import Player

if TYPE_CHECKING:
    from games.solver.analysis import Analysis

# In each process one search runs, and one more may wait a moment for it, as most take
# milliseconds. The other threads stay free for moves.
_running, _admitted = BoundedSemaphore(1), BoundedSemaphore(2)
_WAIT_SECONDS = 1
_NICENESS = 15


def analyse_game(player: Player, game_id: UUID, version: int | None = None) -> "Analysis":
    """The verdict on the current position. A game in play is unranked before this returns."""

    def search(game: Game) -> "Analysis":
        from games.solver.analysis import analyse  # late, as in decks.py

        if game.deal.is_in_progress(timezone.now()):
            raise RefusedError("daily_in_progress", game)
        with solver_slot():
            steps = [entry.step for entry in last_of_line(game, game.moves)]
            line = list(accumulate(steps, take_back, initial=game.board))[::-1]
            # A thread of its own, since one that has given way cannot take its priority back.
            with ThreadPoolExecutor(1, initializer=_give_way) as aside:
                return aside.submit(analyse, line, game.rules).result()

    with searched_turn(player, game_id, version, search) as (turn, analysis):
        if turn.game.is_active and not turn.game.forfeit:
            turn.game.forfeit = Unranked.SOLVER
            turn.game.save(update_fields=["forfeit"])
    return analysis


def _give_way() -> None:
    """Let moves have the processor first. Only on Linux does this apply to a single thread."""
    if sys.platform == "linux":
        with suppress(PermissionError):
            os.nice(_NICENESS)


@contextmanager
def solver_slot() -> Iterator[None]:
    """Raises `BusyError` when this process has enough searches already."""
    with _holding(_admitted, 0), _holding(_running, _WAIT_SECONDS):
        yield


@contextmanager
def _holding(slots: BoundedSemaphore, wait: float) -> Iterator[None]:
    if not slots.acquire(timeout=wait):
        raise BusyError
    try:
        yield
    finally:
        slots.release()
