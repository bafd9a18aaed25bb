"""Taking a deleted player off the leaderboards, and removing a deleted application's."""

from kosynka.ops.batches import delete_in_batches, short_transaction
from kosynka.players.locking import lock_even_if_deleted
from kosynka.players.models import Application, Player
from stats.models import Recount, StoredLeaderboard
from stats.standings import ROWS_AT_ONCE, withdraw


def erase(player: Player) -> None:
    while True:
        with short_transaction():
            lock_even_if_deleted(player.id)
            Recount.objects.filter(player=player).delete()  # or it might write standings again
            if withdraw(player.id, most=ROWS_AT_ONCE) < ROWS_AT_ONCE:
                return


def erase_world(application: Application) -> None:
    delete_in_batches(StoredLeaderboard.objects.filter(world=application.id), ROWS_AT_ONCE)
