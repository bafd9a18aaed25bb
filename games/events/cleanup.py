"""Removing events: old ones, and those of a deleted player or world. A merge moves them."""

from collections.abc import Callable
from datetime import datetime, timedelta
from uuid import UUID

from django.db.models import Max, QuerySet

from games.events.feed import lock_feed, number_events, release_held
from games.events.models import Event, Feed
from kosynka.ops.batches import short_transaction
from kosynka.ops.cleanup import CleanupTask
from kosynka.players.models import Application, Player
from kosynka.players.registry import PlayerData

KEPT_FOR = timedelta(days=30)
_ROWS_AT_ONCE = 500


def cleanup_tasks(now: datetime, age: timedelta) -> list[CleanupTask]:
    old = Event.objects.filter(at__lt=now - KEPT_FOR)
    return [CleanupTask("old events", old, _expire, atomic=False)]


def _expire(events: QuerySet[Event]) -> int:
    removed = 0
    for world in set(events.values_list("application_id", flat=True)):
        own = events.filter(application_id=world)
        # An old held event would get the highest number, and every newer event would be deleted.
        release_held(world)
        # Events that nobody has read are numbered first, so that a reader is told of their loss.
        while own.filter(number=None).exists():
            number_events(world)
        with short_transaction():
            feed, last = lock_feed(world), own.aggregate(last=Max("number"))["last"] or 0
            removed += Event.objects.filter(application_id=world, number__lte=last).delete()[0]
            feed.expired_number = max(feed.expired_number, last)
            feed.save(update_fields=["expired_number"])
    return removed


def merge(source: Player, target: Player) -> None:
    events = Event.objects.filter(player_id=source.pk)
    _in_batches(source.application_id, events, lambda batch: batch.update(player_id=target.pk))


def erase_player(player: Player) -> None:
    _in_batches(player.application_id, Event.objects.filter(player_id=player.pk), QuerySet.delete)


def erase_world(application: Application) -> None:
    # In two parts, since each has a partial index of its own.
    for is_unnumbered in (True, False):
        events = Event.objects.filter(application_id=application.pk, number__isnull=is_unnumbered)
        _in_batches(application.pk, events, QuerySet.delete)
    Feed.objects.filter(pk=application.pk).delete()


def _in_batches(
    world: UUID | None, events: QuerySet[Event], change: Callable[[QuerySet[Event]], object]
) -> None:
    """Apply `change`, which takes rows out of `events`, until none is left."""
    while world and (batch := list(events.values_list("id", flat=True)[:_ROWS_AT_ONCE])):
        with short_transaction():
            lock_feed(world)
            change(events.filter(id__in=batch))


PLAYER_DATA = PlayerData(
    export=None, erase_player=erase_player, erase_world=erase_world, merge=merge
)
