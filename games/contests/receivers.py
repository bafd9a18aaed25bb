"""Whatever changes an entrant's games changes their revision, and so the standings' ETag."""

from collections.abc import Collection
from typing import Any
from uuid import UUID

from django.db.models import F
from django.dispatch import receiver

from games.contests.models import Contest, Entrant
from games.models import Game
from games.signals import disqualification_changed, games_deleting, round_played
from kosynka import sql
from kosynka.players.models import Player

_REVISE = (
    "UPDATE contests_entrant SET revision = revision + 1 WHERE contest_id = %s AND player_id = %s"
)


@receiver(round_played)
def revise_entry(game: Game, **_: Any) -> None:
    sql.run(_REVISE, [game.deal.contest_id, game.player_id])


@receiver(disqualification_changed)
def revise_after_ruling(game: Game, **_: Any) -> None:
    _revise_all_entries(game.player_id)


@receiver(games_deleting)
def forget_games(player: Player, game_ids: Collection[UUID], **_: Any) -> None:
    """A challenge outlives the game that it was made from."""
    _revise_all_entries(player.pk)
    Contest.objects.filter(game__in=game_ids).update(game=None)


def _revise_all_entries(player_id: UUID) -> None:
    Entrant.objects.filter(player=player_id).update(revision=F("revision") + 1)
