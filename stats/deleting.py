"""Deleting one game, which only an operator does."""

from django.db import transaction

from games.models import Deal, Game
from kosynka.players.locking import lock_player
from stats import days
from stats.recounting import recount_players


@transaction.atomic
def delete_game(game: Game) -> None:
    """Remove the game with its log and its own deal, and take it out of every statistic."""
    lock_player(game.player)
    changes = days.without_game(game.id)
    Game.objects.filter(id=game.id).delete()
    Deal.objects.filter(id=game.deal_id, owner__isnull=False).delete()  # a daily deal has no owner
    recount_players([game.player_id])
    days.apply(changes)
