"""What goes of games with a deleted player or application."""

from games.models import Deal
from games.services.deletion import delete_all_games
from kosynka.ops.batches import delete_in_batches
from kosynka.players.models import Application, Player

_DEALS_AT_ONCE = 500


def erase(player: Player) -> None:
    delete_all_games(player)


def erase_world(application: Application) -> None:
    """Its shared deals. The players have gone already, and their games with them."""
    delete_in_batches(Deal.objects.filter(application=application), _DEALS_AT_ONCE)
