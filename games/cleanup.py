"""What `kosynka cleanup` removes of games: deals left untouched, and guests who have no others."""

from collections.abc import Callable
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet

from games.models import Deal, Game, secret_deals
from games.services.ending import overdue_games, settle
from kosynka.ops.cleanup import CleanupTask, lock_unused
from kosynka.players.models import Player

# Another machine may still be in yesterday, for a moment after our midnight.
CLOCK_SKEW = timedelta(minutes=10)

_reasons_to_keep_guests: list[Callable[[datetime], Exists]] = []


def keep_guests(condition: Callable[[datetime], Exists]) -> None:
    """Spare the idle guests for whom `condition(now)` holds. Call this from `AppConfig.ready()`."""
    _reasons_to_keep_guests.append(condition)


def cleanup_tasks(now: datetime, age: timedelta) -> list[CleanupTask]:
    # A game on a secret deal stays, even untouched: it is what unranks a second try.
    secret = Deal.objects.filter(secret_deals(now - CLOCK_SKEW), pk=OuterRef("deal"))
    untouched = Q(~Exists(secret), started_at=None, created_at__lt=now - age)
    kept_games = Game.objects.filter(player=OuterRef("pk")).exclude(untouched)
    idle_guests = Player.objects.filter(
        ~Exists(kept_games), is_guest=True, is_staff=False, joined_at__lt=now - age
    )
    for condition in _reasons_to_keep_guests:
        idle_guests = idle_guests.exclude(condition(now))
    return [
        CleanupTask(
            "games left in closed contests", overdue_games(now), settle, atomic=False, finishes=True
        ),
        CleanupTask("untouched deals", Game.objects.filter(untouched), _remove_games),
        CleanupTask("guests who never played", idle_guests, _remove_guests),
    ]


def _remove_games(games: QuerySet[Game]) -> int:
    # The players first, as every write does; then look again, since a first move may have landed.
    players = Player.objects.filter(pk__in=list(games.values_list("player", flat=True)))
    doomed = lock_unused(games.filter(player__in=lock_unused(players)))
    Game.objects.filter(pk__in=[game.pk for game in doomed]).delete()
    deals = Deal.objects.filter(pk__in=[game.deal_id for game in doomed])
    deals.filter(owner__isnull=False, games=None).delete()  # a shared deal has no owner, and stays
    return len(doomed)


def _remove_guests(guests: QuerySet[Player]) -> int:
    # A second statement, for it alone sees a game dealt just before the lock was had.
    doomed = list(guests.filter(pk__in=[guest.pk for guest in lock_unused(guests)]))
    Player.objects.filter(pk__in=[guest.pk for guest in doomed]).delete()
    return len(doomed)
