"""What may be thrown away, and how to do so while people play."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from games.models import Deal, Game
from kosynka.http.limits.counters import spent_counters
from kosynka.players.models import Player

# Another machine may still be in yesterday, for a moment after our midnight.
CLOCK_SKEW = timedelta(minutes=10)


@dataclass(frozen=True)
class Chore:
    """One kind of litter. `remove` gets a batch of it inside a transaction, and returns a count.

    The batch is a query, not rows: it finds only what is still litter when it runs.
    """

    name: str
    litter: QuerySet[Any]
    remove: Callable[[QuerySet[Any]], int]

    def run(self, batch_size: int) -> Iterator[int]:
        """Remove it all, and yield how much went with each batch."""
        keys = self.litter.order_by("pk").values_list("pk", flat=True)
        batch = list(keys[:batch_size])
        while batch:
            began = time.monotonic()
            with transaction.atomic():
                removed = self.remove(self.litter.filter(pk__in=batch))
            if connection.vendor == "sqlite":
                time.sleep(time.monotonic() - began)  # the players' turn at the one write lock
            yield removed
            batch = list(keys.filter(pk__gt=batch[-1])[:batch_size])


def chores(now: datetime, age: timedelta) -> list[Chore]:
    """In the order in which to do them."""
    # A game on today's daily deal stays, even untouched: it is what unranks a second try.
    untouched = Q(started_at=None, created_at__lt=now - age) & (
        Q(deal__date=None) | Q(deal__date__lt=(now - CLOCK_SKEW).date())
    )
    kept_games = Game.objects.filter(player=OuterRef("pk")).exclude(untouched)
    idle_guests = Player.objects.filter(
        ~Exists(kept_games), is_guest=True, is_staff=False, joined_at__lt=now - age
    )
    return [
        Chore("untouched deals", Game.objects.filter(untouched), _remove_games),
        Chore("guests who never played", idle_guests, _remove_guests),
        Chore("spent rate-limit counters", spent_counters(), _remove),
        Chore("expired admin sessions", Session.objects.filter(expire_date__lt=now), _remove),
    ]


def _remove_games(games: QuerySet[Game]) -> int:
    # The players first, as every write does; then look again, since a first move may have landed.
    owners = _lock(Player.objects.filter(pk__in=list(games.values_list("player", flat=True))))
    doomed = _lock(games.filter(player__in=owners))
    Game.objects.filter(pk__in=[game.pk for game in doomed]).delete()
    deals = Deal.objects.filter(pk__in=[game.deal_id for game in doomed])
    deals.filter(owner__isnull=False, games=None).delete()  # a daily deal has no owner, and stays
    return len(doomed)


def _remove_guests(guests: QuerySet[Player]) -> int:
    # A second statement, for it alone sees a game dealt just before the lock was had.
    doomed = list(guests.filter(pk__in=[guest.pk for guest in _lock(guests)]))
    Player.objects.filter(pk__in=[guest.pk for guest in doomed]).delete()
    return len(doomed)


def _remove(rows: QuerySet[Any]) -> int:
    return rows.filter(pk__in=[row.pk for row in _lock(rows)]).delete()[0]


def _lock(rows: QuerySet[Any]) -> list[Any]:
    """Those that nobody is using. Waiting for the others could deadlock, and tomorrow will do."""
    return list(rows.select_for_update(skip_locked=True, of=["self"]))
