"""The player's row is the lock that every write takes first.

Locking a game is not enough: a first deal has no game to lock, and a win would deadlock
against a new deal. On SQLite the transaction itself holds the one write lock.
"""

from uuid import UUID

from django.db import connection
from django.utils.translation import gettext as _

from kosynka import sql
from kosynka.http.problems import Code, Problem
from kosynka.players.models import Player


def lock_player(player: Player) -> Player:
    """Lock the player's row until the transaction ends, and return it as it now stands."""
    locked = sql.first(Player, _row_of_player(), [player.pk])
    if locked is None:
        raise _deleted()
    return locked


def hold_player(player: Player) -> None:
    """`lock_player` for a move, which has no use for the row and no time to read it."""
    if not sql.run(f"SELECT 1 FROM players_player {_row_of_player()}", [player.pk]):
        raise _deleted()


def lock_even_if_deleted(player_id: UUID) -> Player | None:
    """A deleted player's row stays until it is erased, and is the lock for that work too."""
    return Player.everyone.select_for_update(no_key=True).filter(pk=player_id).first()


def lock_both(one: Player, other: Player) -> None:
    """Lock two players, even deleted ones. Sorting by id keeps two merges from deadlocking."""
    for player_id in sorted((one.pk, other.pk)):
        lock_even_if_deleted(player_id)


def _row_of_player() -> str:
    # NO KEY leaves other transactions free to insert rows that point at the player.
    lock = " FOR NO KEY UPDATE" if connection.vendor == "postgresql" else ""
    return f"WHERE id = %s AND deleted_at IS NULL{lock}"


def lock_name(name: str) -> None:
    """Take turns, until the transaction ends, over something that has no row to lock."""
    if connection.vendor == "postgresql":
        sql.run("SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))", [name])


def _deleted() -> Problem:
    return Problem(Code.UNAUTHENTICATED, _("This account has been deleted."))
