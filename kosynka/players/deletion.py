"""Deleting a player or a whole world: out of sight at once, and then erased in short steps.

Each app erases its own part, in `erasure.erase(player)` and `erasure.erase_world(application)`.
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

from kosynka.declarations import declared
from kosynka.ops.batches import short_transaction
from kosynka.players import signals
from kosynka.players.locking import lock_player
from kosynka.players.models import Application, Player

logger = logging.getLogger(__name__)

ERASING_SECONDS = 10  # how long an operator waits for an application's players to be erased


def delete_player(player: Player) -> None:
    """Remove the player with their tokens, games and standings."""
    with transaction.atomic():
        player = lock_player(player)
        hide_player(player)
    finish_deleting(player)


def hide_player(player: Player) -> None:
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
    signals.player_deleted.send(Player, player=player)


def finish_deleting(player: Player) -> None:
    with _or_left_to_cleanup():
        erase_player(player)


def erase_player(player: Player) -> None:
    for erase in declared("erasure", "erase"):
        erase(player)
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
                    hide_player(seen)
                    player = seen
            erase_player(player)
    for erase_world in declared("erasure", "erase_world"):
        erase_world(application)
    Application.everyone.filter(pk=application.pk).delete()
    return True


@contextmanager
def _or_left_to_cleanup() -> Iterator[None]:
    """What was asked for has been committed, so a busy database is no reason to deny it."""
    try:
        yield
    except (OperationalError, InterfaceError):
        logger.warning("An erasure was cut off. `kosynka cleanup` will finish it.", exc_info=True)
