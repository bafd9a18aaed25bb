"""Each player's daily limit on log entries, since those are stored for good."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil

from games.limits import GameLimit
from games.models import Game
from kosynka.http.limits.counters import refund, spend

_BLOCK = 50  # steps are charged in blocks, so that few single moves write a counter


def pay_for_steps(game: Game, count: int) -> None:
    """Raises a 429 past the day's allowance. Call it before the work, in the turn's transaction."""
    if cost := _cost(game.log_length, game.log_length + count):
        spend(GameLimit.DAILY_STEPS, game.player_id, cost)


def pay_for_deal(game: Game) -> None:
    """A game that counts from its deal is stored for good, even if it never has a step."""
    if game.started_at:
        spend(GameLimit.DAILY_STEPS, game.player_id, _BLOCK)


def pay_for_bulk(game: Game, count: int) -> None:
    """For an undo or an auto-collect. Several steps also count against the minute's limit."""
    if count > 1:
        spend(GameLimit.MOVES, game.player_id, count)
    pay_for_steps(game, count)


@contextmanager
def paying_for_moves(game: Game, count: int) -> Iterator[None]:
    """Charge for `count` moves in advance, and refund the day's allowance for those not played."""
    spend(GameLimit.MOVES, game.player_id, count)
    planned_length = game.log_length + count
    cost = _cost(game.log_length, planned_length)
    spent = spend(GameLimit.DAILY_STEPS, game.player_id, cost) if cost else None
    yield
    if spent and (unused := _cost(game.log_length, planned_length)):
        refund(spent, unused)


def _cost(old_length: int, new_length: int) -> int:
    return (ceil(new_length / _BLOCK) - ceil(old_length / _BLOCK)) * _BLOCK
