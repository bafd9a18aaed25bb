"""The games' tasks in `kosynka cleanup`: games left in play, packing logs, and what is unused."""

from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial

from django.db.models import Exists, OuterRef, Q, QuerySet

from games.models import Deal, Game, secret_deals
from games.services.ending import abandon_idle, idle_rated_games, overdue_games, settle
from games.services.judging import due_games, judge_due
from games.services.packing import games_to_pack, orphaned_logs, pack_logs
from kosynka.ops.cleanup import CleanupTask, lock_unused
from kosynka.players.models import Player

# Another machine's clock may lag, so a deal may still be secret there.
CLOCK_SKEW = timedelta(minutes=10)

_reasons_to_keep_guests: list[Callable[[datetime], Exists]] = []


def keep_guests(condition: Callable[[datetime], Exists]) -> None:
    """Spare the idle guests for whom `condition(now)` holds. Call this from `AppConfig.ready()`."""
    _reasons_to_keep_guests.append(condition)


def cleanup_tasks(now: datetime, age: timedelta) -> list[CleanupTask]:
    # A game on a secret deal stays, even untouched: without it, a second try would be ranked.
    secret = Deal.objects.filter(secret_deals(now - CLOCK_SKEW), pk=OuterRef("deal"))
    untouched = Q(~Exists(secret), started_at=None, created_at__lt=now - age)
    kept_games = Game.objects.filter(player=OuterRef("pk")).exclude(untouched)
    idle_guests = Player.objects.filter(
        ~Exists(kept_games), is_guest=True, is_staff=False, joined_at__lt=now - age
    )
    for condition in _reasons_to_keep_guests:
        idle_guests = idle_guests.exclude(condition(now))
    finishing = partial(CleanupTask, atomic=False, finishes=True)
    return [
        finishing("games left in closed contests", overdue_games(now), settle),
        finishing("rated games left for a day", idle_rated_games(now), abandon_idle),
        finishing("games to judge", due_games(Game.objects.all(), now), judge_due),
        finishing("packing logs", games_to_pack(now), pack_logs),
        CleanupTask("packed logs of deleted games", orphaned_logs()),
        CleanupTask("untouched deals", Game.objects.filter(untouched), _remove_games),
        CleanupTask("guests who never played", idle_guests, _remove_guests),
    ]


def _remove_games(games: QuerySet[Game]) -> int:
    # Lock the players first, as every write does. Then query again: a move may have been made.
    players = Player.objects.filter(pk__in=list(games.values_list("player", flat=True)))
    unused = lock_unused(games.filter(player__in=lock_unused(players)))
    Game.objects.filter(pk__in=[game.pk for game in unused]).delete()
    deals = Deal.objects.filter(pk__in=[game.deal_id for game in unused])
    deals.filter(owner__isnull=False, games=None).delete()  # a shared deal has no owner, and stays
    return len(unused)


def _remove_guests(guests: QuerySet[Player]) -> int:
    # Query again after locking, to see a game that was dealt just before the lock was taken.
    unused = list(guests.filter(pk__in=[guest.pk for guest in lock_unused(guests)]))
    Player.objects.filter(pk__in=[guest.pk for guest in unused]).delete()
    return len(unused)
