"""Deleting games, with their logs and their own deals. Call these outside any transaction."""

from collections.abc import Sequence
from datetime import datetime
from uuid import UUID

from django.utils.translation import gettext as _

from games import signals
from games.clock import current_time
from games.models import Game
from games.services.errors import GameKeptError
from games.services.log import batches_by_log_length
from kosynka import sql
from kosynka.ops.batches import short_transaction
from kosynka.players.locking import lock_even_if_deleted
from kosynka.players.models import Player

_GAMES_AT_ONCE = 20
_ENTRIES_AT_ONCE = 1_500


def why_kept(game: Game, now: datetime) -> str | None:
    """Why an operator cannot delete this game yet, if there is a reason."""
    if game.deal.is_secret(now):
        return _(
            "Others are still playing this deal, and deleting the game would give its player "
            "a second attempt. Disqualify it instead."
        )
    return None


def delete_game(game: Game) -> None:
    """Raises `GameKeptError` while `why_kept` has a reason."""
    if reason := why_kept(game, current_time()):
        raise GameKeptError(reason)
    delete_games(game.player, [game.id])


def delete_all_games(player: Player) -> None:
    """Delete them in batches. If it is interrupted, it can be run again."""
    games = Game.objects.filter(player=player).order_by("created_at").only("log_length")
    while found := list(games[:_GAMES_AT_ONCE]):
        for batch in batches_by_log_length(found, _ENTRIES_AT_ONCE):
            delete_games(player, [game.id for game in batch])


def delete_games(player: Player, game_ids: Sequence[UUID]) -> None:
    """Delete those of these games that exist and are the player's, in one transaction."""
    with short_transaction():
        signals.locking_for_deletion.send(Game, game_ids=game_ids)
        lock_even_if_deleted(player.pk)
        deals = dict(Game.objects.filter(player=player, id__in=game_ids).values_list("id", "deal"))
        if not deals:
            return
        signals.games_deleting.send(Game, player=player, game_ids=list(deals))
        # The ORM's cascade would hold the lock for twice as long.
        listed = sql.placeholders(len(deals))
        sql.run(f"DELETE FROM games_move WHERE game_id IN ({listed})", list(deals))
        sql.run(f"DELETE FROM games_packedlog WHERE game_id IN ({listed})", list(deals))
        sql.run(f"DELETE FROM games_game WHERE id IN ({listed})", list(deals))
        own_deals = f"DELETE FROM games_deal WHERE id IN ({listed}) AND owner_id IS NOT NULL"
        sql.run(own_deals, list(deals.values()))
