"""Statistics are written in the transaction that ends a game: never lost, never counted twice."""

from typing import Any

from django.dispatch import receiver

from games.models import Game
from games.signals import game_ended
from stats.totals import record_totals


@receiver(game_ended)
def record_game(game: Game, **_: Any) -> None:
    record_totals(game)
