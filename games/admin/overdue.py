from django.utils import timezone

from games.services.ending import overdue_games, settle

_MOST_FOR_A_PAGE = 100  # later pages, their players and `kosynka cleanup` do the rest


def settle_overdue() -> None:
    """Abandon games left in closed contests before showing games. No job does so at the close."""
    overdue = overdue_games(timezone.now())
    if ids := list(overdue.values_list("id", flat=True)[:_MOST_FOR_A_PAGE]):
        settle(overdue.filter(id__in=ids))
