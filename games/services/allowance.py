"""What a player pays for the steps that they add to logs, which are kept for good."""

from games.limits import GameLimit
from games.models import Game
from kosynka.http.limits.counters import spend

_BLOCK = 50  # paid for at once, so that hardly any single move writes a counter


def pay_for_steps(game: Game, count: int) -> None:
    """Raises a 429 past the day's allowance. Call it before the work, in the turn's transaction."""
    if blocks := _blocks(game.log_length + count) - _blocks(game.log_length):
        spend(GameLimit.DAILY_STEPS, game.player_id, blocks * _BLOCK)


def pay_for_deal(game: Game) -> None:
    """A game that is started by its deal is kept for good, even if it never has a step."""
    if game.started_at:
        spend(GameLimit.DAILY_STEPS, game.player_id, _BLOCK)


def pay_for_bulk(game: Game, count: int) -> None:
    """For steps that one request makes: they also count like those of `moves/`."""
    if count > 1:
        spend(GameLimit.MOVES, game.player_id, count)
    pay_for_steps(game, count)


def _blocks(steps: int) -> int:
    return -(-steps // _BLOCK)
