"""The one way in which a game ends, and an operator's ruling on it."""

from datetime import datetime

from django.db import transaction

from games import signals
from games.models import Game, Kind, Status, Unranked
from kosynka.players.locking import lock_player


def end_game(game: Game, status: Status, now: datetime) -> None:
    """End an active game. The caller holds the player's lock."""
    game.plausible = game.is_plausible(now)
    game.clock = game.clock.stopped(now)
    game.status, game.ended_at, game.hint_plan = status, now, ""
    if status is Status.ABANDONED:
        game.version += 1  # a win's version came with its move
    elif game.kind == Kind.DAILY and not game.deal.is_in_progress(now):
        game.forfeit = game.forfeit or Unranked.KNOWN_DEAL  # its deck is public by now
    game.save()
    if game.started_at:
        signals.game_ended.send(Game, game=game)


@transaction.atomic
def set_disqualified(game: Game, disqualified: bool) -> bool:
    """Disqualify a game, or restore it. Returns whether that changed anything."""
    lock_player(game.player)
    game.refresh_from_db()
    if game.disqualified == disqualified:
        return False
    game.disqualified = disqualified
    game.save(update_fields=["disqualified"])
    signals.disqualification_changed.send(Game, game=game)
    return True
