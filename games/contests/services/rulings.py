"""Closing a contest, and striking entrants out. Whoever calls these has checked who asks.

Locks go in one order: the contest's row, and then its players'.
"""

from uuid import UUID

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from games.contests.models import Contest
from games.models import Status
from games.services.timing import current_time
from kosynka.http.problems import Code, Problem
from kosynka.players.models import Player


def lock_contest(contest: Contest) -> None:
    """Lock the row until the transaction ends, and bring `contest` up to date with it."""
    try:
        contest.refresh_from_db(from_queryset=Contest.objects.select_for_update(no_key=True))
    except Contest.DoesNotExist:
        raise Problem(Code.NOT_FOUND, _("There is no such contest.")) from None


@transaction.atomic
def close_contest(contest: Contest) -> bool:
    """End it now, unless it has ended. Returns whether that moved its end.

    The games still in play are abandoned later, one by one: see `settle_games`.
    """
    lock_contest(contest)
    if contest.is_closed:
        return False
    # A move holds its player's lock. So one on its way lands first, and the next finds the close.
    playing = contest.games.filter(status=Status.ACTIVE).values("player")
    players = Player.everyone.filter(id__in=playing).order_by("id")
    list(players.select_for_update(no_key=True).values_list("id"))
    now = current_time()
    is_early = now < contest.ends_at
    contest.ends_at = min(contest.ends_at, now)
    contest.starts_at = min(contest.starts_at, contest.ends_at)
    contest.is_closed = True
    contest.save(update_fields=["starts_at", "ends_at", "is_closed"])
    contest.deals.update(closes_at=contest.ends_at, is_closed=True)
    return is_early


def close_if_due(contest: Contest) -> None:
    """Call this before showing a contest, so that nobody sees it closed and then changed."""
    if not contest.is_closed and current_time() >= contest.ends_at:
        close_contest(contest)


def set_struck(contest: Contest, player_id: UUID, struck: bool) -> bool:
    """Strike an entrant out, or restore them. Returns whether that changed anything."""
    entry = contest.entrants.filter(player=player_id, player__deleted_at=None)
    if entry.exclude(struck=struck).update(struck=struck, revision=F("revision") + 1):
        return True
    if not entry.exists():
        raise Problem(Code.NOT_FOUND, _("This contest has no such entrant."))
    return False
