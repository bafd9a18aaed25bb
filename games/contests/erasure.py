"""A contest outlives its players, and goes with its world."""

from django.db.models import QuerySet

from games.contests.models import Contest, Entrant
from kosynka.ops.batches import delete_in_batches, short_transaction
from kosynka.players.models import Application, Player

_ROWS_AT_ONCE = 100
_CONTESTS_AT_ONCE = 10  # each takes its entrants along


def erase(player: Player) -> None:
    # Without the player's lock, which must not be held while waiting for a contest's.
    _clear(Entrant.objects.filter(player=player), player=None)
    _clear(Contest.objects.filter(organiser=player), organiser=None, game=None, request_id=None)


def erase_world(application: Application) -> None:
    """The rounds' deals go with the world's other shared ones."""
    delete_in_batches(Contest.objects.filter(application=application), _CONTESTS_AT_ONCE)


def _clear(rows: QuerySet[Contest] | QuerySet[Entrant], **blanks: None) -> None:
    while batch := list(rows.values_list("id", flat=True)[:_ROWS_AT_ONCE]):
        with short_transaction():
            rows.filter(id__in=batch).update(**blanks)
