"""Statistics are written in the transaction that changes them: never lost, never counted twice."""

from collections.abc import Collection
from typing import Any
from uuid import UUID

from django.db.models.signals import post_delete, pre_delete
from django.dispatch import receiver
from django.utils import timezone

from games.models import Game
from games.signals import disqualification_changed, game_ended, games_deleting
from kosynka.players.models import Player
from kosynka.players.signals import ban_changed, player_deleted
from stats import days
from stats.recount import request_recount
from stats.standings import record_standings, withdraw
from stats.totals import record_totals


@receiver(game_ended)
def record_game(game: Game, **_: Any) -> None:
    if record_totals(game):
        record_standings(game)
    else:
        request_recount(game.player_id)
    days.record_day(game.id)


@receiver(disqualification_changed)
def apply_ruling(game: Game, **_: Any) -> None:
    request_recount(game.player_id)


@receiver(ban_changed)
def apply_ban(player: Player, **_: Any) -> None:
    request_recount(player.id)


@receiver(games_deleting)
def forget_games(player: Player, game_ids: Collection[UUID], **_: Any) -> None:
    changes = days.without_games(game_ids)
    if changes and player.deleted_at is None:
        request_recount(player.id, without=game_ids)
    days.apply(changes)


@receiver(player_deleted)
def withdraw_from_sight(player: Player, **_: Any) -> None:
    """`stats.player_data` sees to the leaderboards of the past, whose pages skip the player."""
    withdraw(player.id, timezone.now().date())


@receiver(pre_delete, sender=Player)
def count_before_deleting(instance: Player, **_: Any) -> None:
    vars(instance)["day_changes"] = days.without_player(instance.id)


@receiver(post_delete, sender=Player)
def withdraw_deleted(instance: Player, **_: Any) -> None:
    """For a row that is deleted directly, as in a shell. Erasure leaves nothing for this to do."""
    withdraw(instance.id)
    days.apply(vars(instance).pop("day_changes"))
