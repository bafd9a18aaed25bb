"""What `kosynka cleanup` removes of contests: closed ones that have no entrant left."""

from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, QuerySet

from games.contests.models import Contest, Entrant
from games.contests.services.changes import delete_contest
from kosynka.ops.cleanup import CleanupTask


def cleanup_tasks(now: datetime, age: timedelta) -> list[CleanupTask]:
    entrants = Entrant.objects.filter(contest=OuterRef("pk"), player__isnull=False)
    deserted = Contest.objects.filter(~Exists(entrants), ends_at__lt=now - age)
    return [CleanupTask("contests with no players", deserted, _remove, atomic=False)]


def organises_open_contest(now: datetime) -> Exists:
    """A guest who has never played stays while a contest of theirs needs its organiser."""
    return Exists(Contest.objects.filter(organiser=OuterRef("pk"), ends_at__gt=now))


def _remove(contests: QuerySet[Contest]) -> int:
    deserted = list(contests)
    for contest in deserted:
        delete_contest(contest)
    return len(deserted)
