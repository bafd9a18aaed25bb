"""Statistics are written in the transaction that changes them: never lost, never counted twice."""

from typing import Any

from django.db.models.signals import post_delete, pre_delete
from django.dispatch import receiver

from games.models import Game
from games.signals import disqualification_changed, game_ended
from kosynka.players.models import Player
from kosynka.players.signals import ban_changed
from stats import days
from stats.recounting import recount_players
from stats.standings import record_win, withdraw
from stats.totals import record_totals


@receiver(game_ended)
def record_game(game: Game, **_: Any) -> None:
    record_totals(game)
    record_win(game)
    days.record_day(game.id)


@receiver(disqualification_changed)
def apply_ruling(game: Game, **_: Any) -> None:
    recount_players([game.player_id])


@receiver(ban_changed)
def apply_ban(player: Player, **_: Any) -> None:
    if player.is_banned:
        withdraw(player)
    else:
        recount_players([player.id])


@receiver(pre_delete, sender=Player)
def count_before_deleting(instance: Player, **_: Any) -> None:
    vars(instance)["day_changes"] = days.without_player(instance.id)


@receiver(post_delete, sender=Player)
def withdraw_deleted(instance: Player, **_: Any) -> None:
    # Last, so that other winners do not wait for the tally while years of games are deleted.
    withdraw(instance)
    days.apply(vars(instance).pop("day_changes"))
