"""What `kosynka cleanup` removes of games: deals left untouched, and guests who have no others."""

from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet

from games.models import Deal, Game
from kosynka.ops.cleanup import CleanupTask, lock_unused
from kosynka.players.models import Player

# Another machine may still be in yesterday, for a moment after our midnight.
CLOCK_SKEW = timedelta(minutes=10)


def cleanup_tasks(now: datetime, age: timedelta) -> list[CleanupTask]:
    # A game on today's daily deal stays, even untouched: it is what unranks a second try.
    untouched = Q(started_at=None, created_at__lt=now - age) & (
        Q(deal__date=None) | Q(deal__date__lt=(now - CLOCK_SKEW).date())
    )
    kept_games = Game.objects.filter(player=OuterRef("pk")).exclude(untouched)
    idle_guests = Player.objects.filter(
        ~Exists(kept_games), is_guest=True, is_staff=False, joined_at__lt=now - age
    )
    return [
        CleanupTask("untouched deals", Game.objects.filter(untouched), _remove_games),
        CleanupTask("guests who never played", idle_guests, _remove_guests),
    ]


def _remove_games(games: QuerySet[Game]) -> int:
    # The players first, as every write does; then look again, since a first move may have landed.
    players = Player.objects.filter(pk__in=list(games.values_list("player", flat=True)))
    doomed = lock_unused(games.filter(player__in=lock_unused(players)))
    Game.objects.filter(pk__in=[game.pk for game in doomed]).delete()
    deals = Deal.objects.filter(pk__in=[game.deal_id for game in doomed])
    deals.filter(owner__isnull=False, games=None).delete()  # a daily deal has no owner, and stays
    return len(doomed)


def _remove_guests(guests: QuerySet[Player]) -> int:
    # A second statement, for it alone sees a game dealt just before the lock was had.
    doomed = list(guests.filter(pk__in=[guest.pk for guest in lock_unused(guests)]))
    Player.objects.filter(pk__in=[guest.pk for guest in doomed]).delete()
    return len(doomed)
