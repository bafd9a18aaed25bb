"""Reading a world's events, so that a reader who keeps the last id misses none.

PostgreSQL hands out primary keys before the commit, so a slow transaction could commit a lower
key than one that was already read. Events are therefore stored without a number, and a reading
numbers those that have been committed. Writers never wait for each other, or for a reader.
"""

import math
import time
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from games.clock import current_time
from games.contests.models import Contest
from games.contests.services.rulings import close_contest
from games.events.models import Event, Feed, visible_events
from games.services.ending import overdue_games, settle
from kosynka import sql
from kosynka.errors import NotFoundError, ServiceError
from kosynka.ops.batches import short_transaction

WORK_SECONDS = 5  # after this, a reading leaves the rest of a backlog to the next one
NUMBERED_AT_ONCE = 1000
_GAMES_AT_ONCE = 20

# Fixed SQL, because most polls find nothing, and this is then their only query.
_STATE = """SELECT
    (SELECT last_number FROM events_feed WHERE application_id = %(world)s),
    EXISTS (SELECT 1 FROM events_event WHERE application_id = %(world)s AND number IS NULL),
    EXISTS (SELECT 1 FROM contests_contest
        WHERE application_id = %(world)s AND NOT is_closed AND ends_at <= %(now)s)
"""
_NUMBER = """UPDATE events_event SET number = %(last)s + place FROM (
    SELECT id AS event_id, row_number() OVER (ORDER BY id) AS place FROM (
        SELECT id FROM events_event
        WHERE application_id = %(world)s AND number IS NULL AND NOT is_held
        ORDER BY id LIMIT %(limit)s
    ) AS oldest
) AS placed WHERE id = event_id RETURNING number
"""


class EventsExpiredError(ServiceError):
    """Clean-up has removed events that this reader has not seen."""


class EventPage(NamedTuple):
    events: list[Event]
    has_more: bool


def read_events(world: UUID, after: int, types: Collection[str], limit: int) -> EventPage:
    """The events that follow the number `after`. Call it outside any transaction."""
    [(last, has_unnumbered, has_due)] = sql.run(_STATE, {"world": world, "now": current_time()})
    deadline, all_closed, all_numbered = time.monotonic() + WORK_SECONDS, True, True
    if has_unnumbered or has_due:
        all_closed = _close_due_contests(world, deadline) and release_held(world, deadline)
        all_numbered = number_events(world)
    elif after >= (last or 0):
        return EventPage([], has_more=False)
    events = _events_after(world, after, types, limit + 1)
    while len(events) <= limit and not all_numbered and time.monotonic() < deadline:
        all_numbered = number_events(world)
        events = _events_after(world, after, types, limit + 1)
    # Checked last, so that a clean-up running at this moment cannot remove events unnoticed.
    if after and Feed.objects.filter(pk=world, expired_number__gt=after).exists():
        raise EventsExpiredError(
            _("Events after that id have been removed. Start again with after=0.")
        )
    return EventPage(events[:limit], len(events) > limit or not (all_closed and all_numbered))


def lock_feed(world: UUID) -> Feed:
    """Hold it only briefly, and take no other lock while holding it."""
    return Feed.objects.select_for_update().get_or_create(pk=world)[0]


def number_events(world: UUID) -> bool:
    """Number the oldest committed events that have no number. Returns whether that was all."""
    with transaction.atomic():
        feed = lock_feed(world)
        values = {"world": world, "last": feed.last_number, "limit": NUMBERED_AT_ONCE}
        if count := len(sql.run(_NUMBER, values)):
            feed.last_number += count
            feed.save(update_fields=["last_number"])
    return count < NUMBERED_AT_ONCE


def _events_after(world: UUID, after: int, types: Collection[str], limit: int) -> list[Event]:
    later = visible_events().filter(application_id=world, number__gt=after).order_by("number")
    if not types:
        return list(later[:limit])
    # With `type IN (…)` the database could not read them in order from its index. All the queries
    # stop at one number, because another reading may number more events between two of them.
    last = Feed.objects.filter(pk=world).values_list("last_number", flat=True).first() or 0
    found = [event for kind in types for event in later.filter(type=kind, number__lte=last)[:limit]]
    return sorted(found, key=lambda event: event.number or 0)[:limit]


def _close_due_contests(world: UUID, deadline: float) -> bool:
    """Returns whether all were closed by the deadline."""
    due = Contest.objects.filter(application=world, is_closed=False, ends_at__lte=current_time())
    while contest := due.order_by("ends_at").first():
        with suppress(NotFoundError), short_transaction():  # it may have just been cancelled
            close_contest(contest)
        if time.monotonic() > deadline:
            return False
    return True


def release_held(world: UUID, deadline: float = math.inf) -> bool:
    """Abandon closed contests' games, and queue each `contest_closed` again behind them.

    Returns whether all were released by the deadline.
    """
    held = Event.objects.filter(application_id=world, number=None, is_held=True)
    while event := held.order_by("id").first():
        # A deleted player's games are never abandoned, only erased.
        games = overdue_games(current_time()).filter(
            deal__contest_id=event.contest_id, player__deleted_at=None
        )
        if batch := list(games.order_by("player").values_list("id", flat=True)[:_GAMES_AT_ONCE]):
            settle(games.filter(id__in=batch))
        else:
            with transaction.atomic():
                if held.filter(id=event.id).delete()[0]:  # unless another reading was quicker
                    Event.objects.create(
                        application_id=world,
                        type=event.type,
                        at=current_time(),
                        contest_id=event.contest_id,
                    )
        if time.monotonic() > deadline:
            return False
    return True
