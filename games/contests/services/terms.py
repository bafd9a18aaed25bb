"""A contest's terms and their checks, and changing or cancelling a contest.

The caller has checked who is asking.
"""

from dataclasses import dataclass, fields
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from games.clock import current_time
from games.contests.models import Contest, ContestStatus
from games.contests.services.rulings import lock_contest
from kosynka.errors import ForbiddenError, InvalidError, ServiceError

DEFAULT_LENGTH = timedelta(weeks=1)
MAX_LENGTH = timedelta(days=32)  # a calendar month fits, even one in which the clocks go back
MAX_DELAY = timedelta(days=366)
CHANGEABLE_WHILE_OPEN = ("name", "listed")
_CLOCK_SKEW = timedelta(minutes=5)  # how far back a client's "now" may lie


class SetByGameError(ServiceError):
    """These `fields` of a challenge differ from what the challenger's game sets."""

    def __init__(self, fields: list[str]) -> None:
        super().__init__(_("A challenge takes this from its game. Leave it out."))
        self.fields = fields


@dataclass(kw_only=True)
class ChangeableTerms:
    """The fields of `Contest` that its organiser can change. None means "not given"."""

    name: str | None = None
    listed: bool | None = None
    starts_at: datetime | None = None
    ends_at: datetime | None = None
    players: list[str] | None = None
    undo: bool | None = None
    hints: bool | None = None
    pause: bool | None = None

    def given(self) -> dict[str, Any]:
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        return {name: value for name, value in values.items() if value is not None}


@dataclass(kw_only=True)
class Terms(ChangeableTerms):
    """All the fields of `Contest` that its organiser sets."""

    request_id: UUID | None = None
    rounds: int | None = None
    draw: int | None = None
    passes: int | None = None
    scoring: str | None = None
    kind: str | None = None
    difficulty: str | None = None
    rank_by: str | None = None
    group: str | None = None


def set_times(contest: Contest, now: datetime) -> None:
    """Fill in the default start and end, and check both."""
    contest.starts_at = _to_milliseconds(contest.starts_at or now)
    if contest.starts_at > now + MAX_DELAY:
        raise InvalidError("starts_at", _("A contest starts within a year."))
    contest.ends_at = _to_milliseconds(contest.ends_at or contest.starts_at + DEFAULT_LENGTH)
    if contest.ends_at <= max(now, contest.starts_at):
        message = _("The end must come after the start, and lie in the future.")
        raise InvalidError("ends_at", message)
    if contest.ends_at - contest.starts_at > MAX_LENGTH:
        raise InvalidError("ends_at", _("A contest lasts 32 days at most."))


def check_audience(contest: Contest) -> None:
    """Check who may find the contest, and who may enter it."""
    if contest.listed and not contest.by_application:
        raise ForbiddenError(_("Only an application’s key can list a contest."))
    if contest.group and contest.players is not None:
        raise InvalidError("players", _("Give “players” or “group”, not both."))
    if contest.group and contest.application_id is None:
        raise InvalidError("group", _("Only an application has groups."))


def _to_milliseconds(moment: datetime) -> datetime:
    """Answers show milliseconds, so a finer time would differ from the one that players see."""
    return moment.replace(microsecond=moment.microsecond // 1000 * 1000)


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
