"""Statistics are written in the transaction that changes them: never lost, never counted twice."""

from collections.abc import Collection
from typing import Any
from uuid import UUID

from django.db.models.signals import post_delete, pre_delete
from django.dispatch import receiver

from games.models import Game
from games.signals import disqualification_changed, game_ended, game_judged, games_deleting
from kosynka.players.days import world_zone
from kosynka.players.models import Player
from kosynka.players.signals import ban_changed, player_deleted
from stats import day_counts
from stats.foresight import foresight_games, update_foresight
from stats.metrics import JUDGED_METRICS, Metric
from stats.recount import request_recount, restart_recount
from stats.standings import record_standings, remove_standings
from stats.totals import record_totals, totals_of


@receiver(game_ended)
def record_game(game: Game, **_: Any) -> None:
    player = _player_of(game)
    zone = world_zone(player.application_id)
    is_late = record_totals(game)
    if is_late:
        restart_recount(player.id)
    record_standings(game, player, zone, Metric)
    day_counts.record_day(game, zone)


@receiver(game_judged)
def record_judgement(game: Game, **_: Any) -> None:
    if game.evidence is not None:
        update_foresight(game.player_id)
    elif totals := totals_of(game.player_id).add_rated_game(game):
        player = _player_of(game)
        totals.save()
        restart_recount(player.id)
        record_standings(game, player, world_zone(player.application_id), JUDGED_METRICS)


@receiver(disqualification_changed)
def apply_ruling(game: Game, **_: Any) -> None:
    request_recount(game.player_id)


@receiver(ban_changed)
def apply_ban(player: Player, **_: Any) -> None:
    request_recount(player.id)


@receiver(games_deleting)
def forget_games(player: Player, game_ids: Collection[UUID], **_: Any) -> None:
    games = Game.objects.filter(id__in=game_ids)
    changes = day_counts.changes_without(games, player.application_id)
    # A game in play is in no day's count, but it may have its place in the player's foresight.
    is_counted = changes or foresight_games(player.id).filter(id__in=game_ids).exists()
    if is_counted and player.deleted_at is None:
        request_recount(player.id, without=game_ids)
    day_counts.apply(changes)


@receiver(player_deleted)
def leave_current_leaderboards(player: Player, **_: Any) -> None:
    """`stats.player_data` removes past standings later. Until then, pages skip the player."""
    remove_standings(player, only_current=True)


@receiver(pre_delete, sender=Player)
def count_before_deleting(instance: Player, **_: Any) -> None:
    changes = day_counts.changes_without(instance.games.all(), instance.application_id)
    vars(instance)["day_changes"] = changes


@receiver(post_delete, sender=Player)
def forget_deleted_player(instance: Player, **_: Any) -> None:
    """For a player whose row is deleted directly, as in a shell, and not by `delete_player`."""
    remove_standings(instance)
    day_counts.apply(vars(instance).pop("day_changes"))


def _player_of(game: Game) -> Player:
    """Read afresh, because a ban may have come between the request's token check and its lock."""
    return Player.everyone.get(id=game.player_id)
