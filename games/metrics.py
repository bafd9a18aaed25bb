"""The metrics that know about games."""

from typing import Any

from django.db import transaction
from django.dispatch import receiver
from prometheus_client import Counter

from games.models import Game
from games.signals import game_ended
from kosynka.http.metrics import REGISTRY

GAMES_ENDED = Counter(
    "kosynka_games_ended", "Played games that have ended.", ["status", "draw"], registry=REGISTRY
)


@receiver(game_ended)
def count_game(game: Game, **_: Any) -> None:
    transaction.on_commit(GAMES_ENDED.labels(game.status, game.draw).inc)
