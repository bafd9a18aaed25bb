"""A contest's terms, and the checks that they pass when it is made or changed."""

from dataclasses import dataclass, fields
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _

from games.contests.models import Contest
from kosynka.errors import ForbiddenError, InvalidError, ServiceError

DEFAULT_LENGTH = timedelta(weeks=1)
MAX_LENGTH = timedelta(days=32)  # a calendar month fits, even one in which the clocks go back
MAX_DELAY = timedelta(days=366)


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
