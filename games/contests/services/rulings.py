"""Closing a contest, and striking entrants out. The caller has checked who is asking.

Locks go in one order: the contest's row, and then its players'.
"""

from uuid import UUID

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from games.clock import current_time
from games.contests.models import Contest
from games.contests.signals import contest_closed
from games.models import Status
from kosynka.errors import NotFoundError
from kosynka.players.models import Player


def lock_contest(contest: Contest) -> None:
    """Lock the row until the transaction ends, and reload `contest` from it."""
    try:
        contest.refresh_from_db(from_queryset=Contest.objects.select_for_update(no_key=True))
    except Contest.DoesNotExist:
        raise NotFoundError(_("There is no such contest.")) from None


@transaction.atomic
def close_contest(contest: Contest) -> bool:
    """Close the contest, unless it is closed. Returns whether that was before its `ends_at`.

    The games still in play are abandoned later, one by one: see `settle_games`.
    """
    lock_contest(contest)
    if contest.is_closed:
        return False
    # A move holds its player's lock, so taking these locks waits for the moves in progress.
    # Any later move finds the contest closed.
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
    contest_closed.send(Contest, contest=contest)
    return is_early


def close_if_due(contest: Contest) -> None:
    """Call this before showing a contest, so that standings shown as final are final."""
    if not contest.is_closed and current_time() >= contest.ends_at:
        close_contest(contest)


def set_struck(contest: Contest, player_id: UUID, struck: bool) -> bool:
    """Strike an entrant out, or restore them. Returns whether that changed anything."""
    entry = contest.entrants.filter(player=player_id, player__deleted_at=None)
    if entry.exclude(struck=struck).update(struck=struck, revision=F("revision") + 1):
        return True
    if not entry.exists():
        raise NotFoundError(_("This contest has no such entrant."))
    return False
