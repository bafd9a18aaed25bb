"""Deleting a player or an application. It is hidden at once, and then erased in short transactions.

Each app erases its own data, through the `PlayerData` that it has registered. Erasing is safe to
repeat, so `kosynka cleanup` finishes whatever was interrupted. Do not call any of this inside a
transaction, which would hold the locks for the whole time.
"""

import logging
import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from kosynka.ops.batches import short_transaction
from kosynka.ops.cleanup import CleanupTask
from kosynka.players import signals
from kosynka.players.locking import lock_player
from kosynka.players.models import Application, Player, Token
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
    """Hide a locked player, and free their name, external id and email address."""
    unusable = f"~{player.pk.hex}"[:30]
    blanked = ("display_name", "search_key", "skeleton", "caseless_skeleton", "password", "email")
    player.deleted_at = timezone.now()
    Player.everyone.filter(pk=player.pk).update(
        deleted_at=player.deleted_at,
        merged_into=player.merged_into,
        username=unusable,
        username_key=unusable,
        external_id=None,
        email_key=None,
        **dict.fromkeys(blanked, ""),
    )
    for rows in (player.tokens, player.memberships, player.former_names):
        rows.all().delete()
    signals.player_deleted.send(Player, player=player, cause=cause)


def finish_deleting(player: Player) -> None:
    with _cleanup_resumes_on_error():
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
    with _cleanup_resumes_on_error():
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
                for locked in Player.objects.select_for_update(no_key=True).filter(pk=player.pk):
                    hide_player(locked, Cause.WORLD_DELETED)
                    player = locked
            erase_player(player)
    for data in player_data():
        data.erase_world(application)
    Application.everyone.filter(pk=application.pk).delete()
    return True


@contextmanager
def _cleanup_resumes_on_error() -> Iterator[None]:
    """The deletion is already committed, so a database error must not fail the request."""
    try:
        yield
    except (OperationalError, InterfaceError):
        logger.warning(
            "An erasure was interrupted. `kosynka cleanup` will finish it.", exc_info=True
        )


def cleanup_tasks(now: datetime, age: timedelta) -> list[CleanupTask]:
    players = Player.everyone.filter(deleted_at__isnull=False)
    applications = Application.everyone.filter(deleted_at__isnull=False)
    return [
        CleanupTask("expired tokens", Token.objects.filter(expires_at__lte=now)),
        CleanupTask("remains of deleted players", players, _erase_players, atomic=False),
        CleanupTask("remains of deleted applications", applications, _erase_worlds, atomic=False),
    ]


def _erase_players(players: QuerySet[Player]) -> int:
    for player in players:
        erase_player(player)
    return len(players)


def _erase_worlds(applications: QuerySet[Application]) -> int:
    return sum(erase_application(application) for application in applications)
