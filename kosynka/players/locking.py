"""Row locks. Every write locks its player's row first.

Locking a game is not enough: a first deal has no game to lock, and a win would deadlock
against a new deal. On SQLite the transaction itself holds the one write lock.
"""

from uuid import UUID

from django.db import connection
from django.utils.translation import gettext as _

from kosynka import sql
from kosynka.errors import ServiceError
from kosynka.players.errors import AccountDeletedError
from kosynka.players.models import Player


def lock_player(player: Player) -> Player:
    """Lock the player's row until the transaction ends, and return a fresh copy of it."""
    locked = sql.first(Player, _locking_clause(), [player.pk])
    if locked is None:
        raise _deleted()
    return locked


def hold_player(player: Player) -> None:
    """Like `lock_player`, but faster because it does not load the row. Moves use it."""
    if not sql.run(f"SELECT 1 FROM players_player {_locking_clause()}", [player.pk]):
        raise _deleted()


def lock_even_if_deleted(player_id: UUID) -> Player | None:
    """Also locks a deleted player, whose row stays until their data has been erased."""
    return Player.everyone.select_for_update(no_key=True).filter(pk=player_id).first()


def lock_both(one: Player, other: Player) -> None:
    """Lock two players, even deleted ones. Sorting by id keeps two merges from deadlocking."""
    for player_id in sorted((one.pk, other.pk)):
        lock_even_if_deleted(player_id)


def _locking_clause() -> str:
    # NO KEY leaves other transactions free to insert rows that point at the player.
    lock = " FOR NO KEY UPDATE" if connection.vendor == "postgresql" else ""
    return f"WHERE id = %s AND deleted_at IS NULL{lock}"


def advisory_lock(name: str) -> None:
    """Take an advisory lock until the transaction ends, for something that has no row."""
    if connection.vendor == "postgresql":
        sql.run("SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))", [name])


def _deleted() -> ServiceError:
    return AccountDeletedError(_("This account has been deleted."))
