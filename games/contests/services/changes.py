"""Changing or cancelling a contest. The caller has checked who is asking."""

from datetime import timedelta

from django.db import transaction
from django.utils.translation import gettext as _

from games.clock import current_time
from games.contests.models import Contest, ContestStatus
from games.contests.services.rulings import lock_contest
from games.contests.services.terms import ChangeableTerms, SetByGameError, check_audience, set_times
from kosynka.errors import InvalidError, ServiceError

CHANGEABLE_WHILE_OPEN = ("name", "listed")
_CLOCK_SKEW = timedelta(minutes=5)  # how far back a client's "now" may lie


class ContestStartedError(ServiceError):
    """It is too late for this change."""


@transaction.atomic
def change_contest(contest: Contest, changes: ChangeableTerms) -> None:
    lock_contest(contest)
    given, now = changes.given(), current_time()
    if given and contest.status(now) is ContestStatus.CLOSED:
        raise ContestStartedError(_("This contest has closed."))
    changes_play = bool(given.keys() - CHANGEABLE_WHILE_OPEN)
    # Another machine's clock may be ahead of ours, and have let an entrant in already.
    if changes_play and (now >= contest.starts_at or contest.games.exists()):
        raise ContestStartedError(_("This contest has started, so only its name can change."))
    forbidden = [name for name in ("undo", "hints", "pause") if given.get(name) is False]
    if contest.is_challenge and forbidden:
        raise SetByGameError(forbidden)
    if changes.starts_at and changes.starts_at < now - _CLOCK_SKEW:
        raise InvalidError("starts_at", _("That time has passed."))
    for name, value in given.items():
        setattr(contest, name, value)
    check_audience(contest)
    if changes_play:
        set_times(contest, now)
        contest.deals.update(**contest.deal_terms())
    contest.save(update_fields=given)


def why_not_cancel(contest: Contest) -> str | None:
    if contest.entrant_count:
        return _("A contest that has entrants cannot be cancelled. Close it instead.")
    return None


@transaction.atomic
def cancel_contest(contest: Contest) -> None:
    """Delete a contest that nobody has entered."""
    lock_contest(contest)
    if reason := why_not_cancel(contest):
        raise ContestStartedError(reason)
    delete_with_deals(contest)


@transaction.atomic
def delete_with_deals(contest: Contest) -> None:
    Contest.objects.filter(id=contest.id).delete()
    contest.deals.delete()
