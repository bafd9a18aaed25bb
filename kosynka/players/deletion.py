"""Deleting a player or a whole world: out of sight at once, and then erased in short steps.

Each app erases its own part, through the `PlayerData` that it has registered.
Those can be run again, so `kosynka cleanup` finishes whatever was cut off. Call none of this
inside a transaction, which would hold the locks throughout.
"""

import logging
import math
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import InterfaceError, OperationalError, transaction
from django.utils import timezone

from kosynka.ops.batches import short_transaction
from kosynka.players import signals
from kosynka.players.locking import lock_player
from kosynka.players.models import Application, Player
from kosynka.players.registry import player_data
from kosynka.players.signals import Cause

logger = logging.getLogger(__name__)

ERASING_SECONDS = 10  # how long an operator waits for an application's players to be erased


def delete_player(player: Player, cause: Cause = Cause.KEY_OR_OPERATOR) -> None:
    """Remove the player with their tokens, games and standings."""
    with transaction.atomic():
        player = lock_player(player)
        hide_player(player, cause)
    finish_deleting(player)


def hide_player(player: Player, cause: Cause) -> None:
    """The first step, with the row locked: nobody sees the player, and their names are free."""
    unusable = f"~{player.pk.hex}"[:30]
    names = ("display_name", "search_key", "skeleton", "caseless_skeleton", "password")
    player.deleted_at = timezone.now()
    Player.everyone.filter(pk=player.pk).update(
        deleted_at=player.deleted_at,
        username=unusable,
        username_key=unusable,
        external_id=None,
        **dict.fromkeys(names, ""),
    )
    for rows in (player.tokens, player.memberships, player.former_names):
        rows.all().delete()
    signals.player_deleted.send(Player, player=player, cause=cause)


def finish_deleting(player: Player) -> None:
    with _or_left_to_cleanup():
        erase_player(player)


def erase_player(player: Player) -> None:
    """Erase a hidden player. If they were merged, first move what the other player inherits."""
    # Unfinished merges into this player come first, or they would add rows behind the erasure.
    for source in Player.everyone.filter(deleted_at__isnull=False, merged_into=player.pk):
        erase_player(source)
    if player.merged_into and (target := Player.everyone.filter(pk=player.merged_into).first()):
        for data in reversed(player_data()):
            if data.merge:
                data.merge(player, target)
    for data in player_data():
        data.erase_player(player)
    with short_transaction():
        for row in Player.everyone.select_for_update().filter(pk=player.pk):
            row.delete()


def delete_application(application: Application) -> bool:
    """Its keys and tokens stop at once. Returns False if `kosynka cleanup` has the rest to do."""
    with transaction.atomic():
        Application.objects.filter(pk=application.pk).update(deleted_at=timezone.now())
        application.keys.all().delete()
    with _or_left_to_cleanup():
        return erase_application(application, time.monotonic() + ERASING_SECONDS)
    return False


def erase_application(application: Application, deadline: float = math.inf) -> bool:
    """Returns whether it was all done by `deadline`, on the monotonic clock."""
    players = Player.everyone.filter(application=application)
    while batch := list(players[:100]):
        for player in batch:
            if time.monotonic() > deadline:
                return False
            with short_transaction():
                for seen in Player.objects.select_for_update(no_key=True).filter(pk=player.pk):
                    hide_player(seen, Cause.WORLD_DELETED)
                    player = seen
            erase_player(player)
    for data in player_data():
        data.erase_world(application)
    Application.everyone.filter(pk=application.pk).delete()
    return True


@contextmanager
def _or_left_to_cleanup() -> Iterator[None]:
    """What was asked for has been committed, so a busy database is no reason to deny it."""
    try:
        yield
    except (OperationalError, InterfaceError):
        logger.warning("An erasure was cut off. `kosynka cleanup` will finish it.", exc_info=True)
