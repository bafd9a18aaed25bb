"""What goes of games with a deleted player or application."""

from games.models import Deal
from games.services.deletion import delete_all_games
from kosynka.ops.batches import short_transaction
from kosynka.players.models import Application, Player

_DEALS_AT_ONCE = 500


def erase(player: Player) -> None:
    delete_all_games(player)


def erase_world(application: Application) -> None:
    """Its shared deals. The players have gone already, and their games with them."""
    deals = Deal.objects.filter(application=application).values_list("id", flat=True)
    while batch := list(deals[:_DEALS_AT_ONCE]):
        with short_transaction():
            Deal.objects.filter(id__in=batch).delete()
