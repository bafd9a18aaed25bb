"""What `kosynka cleanup` does for statistics: it finishes recounts that were cut off."""

from datetime import datetime, timedelta

from django.db.models import QuerySet

from kosynka.ops.cleanup import CleanupTask
from stats.models import Recount
from stats.recount import recount


def cleanup_tasks(now: datetime, age: timedelta) -> list[CleanupTask]:
    recounts = Recount.objects.all()
    return [CleanupTask("interrupted recounts", recounts, _finish, atomic=False, finishes=True)]


def _finish(recounts: QuerySet[Recount]) -> int:
    players = list(recounts.values_list("player", flat=True))
    for player_id in players:
        recount(player_id)
    return len(players)
