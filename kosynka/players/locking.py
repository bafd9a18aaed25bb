"""The player's row is the lock that every write takes first.

Locking a game is not enough: a first deal has no game to lock, and a win would deadlock
against a new deal. On SQLite the transaction itself holds the one write lock.
"""

from django.db import connection
from django.utils.translation import gettext as _

from kosynka import sql
from kosynka.http.problems import Code, Problem
from kosynka.players.models import Player


def lock_player(player: Player) -> Player:
    """Lock the player's row until the transaction ends, and return it as it now stands."""
    # NO KEY leaves other transactions free to insert rows that point at the player.
    lock = " FOR NO KEY UPDATE" if connection.vendor == "postgresql" else ""
    locked = sql.first(Player, f"WHERE id = %s{lock}", [player.pk])
    if locked is None:
        raise Problem(Code.UNAUTHENTICATED, _("This account has been deleted."))
    return locked
