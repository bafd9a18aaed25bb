from datetime import UTC, datetime, time, timedelta
from functools import cache
from typing import Any, Self

from django.db import models
from django.db.models import F, Q
from django.db.models.functions import TruncDate
from django.db.models.lookups import LessThanOrEqual
from django.utils.translation import gettext_lazy as _

from games.models.choices import Difficulty, Draw, Kind, Passes, ScoringChoice
from games.rules import Board, Cards, Rules, Scoring, deal
from games.rules.cards import unpack
from kosynka.players.models import Application, Player


class WithRules(models.Model):
    """A column for each field of `Rules`. Read and set them together, through `rules`."""

    draw = models.PositiveSmallIntegerField(_("draw"), choices=Draw.choices)
    passes = models.PositiveSmallIntegerField(_("passes"), choices=Passes.choices, null=True)
    scoring = models.CharField(
        _("scoring"), max_length=8, choices=ScoringChoice.choices, default="none", db_default="none"
    )

    class Meta:
        abstract = True

    @classmethod
    def under(cls, rules: Rules, **fields: Any) -> Self:
        """An unsaved row with these rules."""
        row = cls(**fields)
        row.rules = rules
        return row

    @property
    def rules(self) -> Rules:
        return _rules(self.draw, self.passes, self.scoring)

    @rules.setter
    def rules(self, rules: Rules) -> None:
        self.draw, self.passes, self.scoring = rules.draw, rules.passes, rules.scoring.value


@cache
def _rules(draw: int, passes: int | None, scoring: str) -> Rules:
    return Rules(draw, passes, Scoring(scoring))


class Deal(WithRules):
    """A deck and its rules. It belongs to its `owner`, or is shared: a daily deal or a round."""

    owner = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    deck = models.CharField(max_length=104)  # packed: two characters a card
    kind = models.CharField(max_length=8, choices=Kind.choices)
    difficulty = models.CharField(max_length=6, choices=Difficulty.choices, blank=True)
    # Another program's name for this deck, such as `kpatience:24`.
    number = models.CharField(max_length=40, blank=True, default="", db_default="")

    # A shared deal's world, and a daily deal's day.
    application = models.ForeignKey(
        Application, models.CASCADE, null=True, db_index=False, related_name="+"
    )
    date = models.DateField(null=True)
    # Stored, so that changing the world's time zone cannot move it. Read it through `day_end`.
    ends_at = models.DateTimeField(null=True)

    # A round has a copy of its contest's settings, so a move reads only the game and the deal.
    contest_id = models.UUIDField(null=True)
    round = models.PositiveSmallIntegerField(null=True)
    closes_at = models.DateTimeField(null=True)
    is_closed = models.BooleanField(default=False, db_default=False)  # even before `closes_at`
    allows_undo = models.BooleanField(default=True, db_default=True)
    allows_hints = models.BooleanField(default=True, db_default=True)
    allows_pause = models.BooleanField(default=True, db_default=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["date", "draw"],
                condition=Q(date__isnull=False, application__isnull=True),
                name="one_public_daily_deal",
            ),
            models.UniqueConstraint(
                fields=["application", "date", "draw"],
                condition=Q(application__isnull=False),
                name="one_daily_deal_in_a_world",
            ),
            models.UniqueConstraint(
                fields=["contest_id", "round"],
                condition=Q(contest_id__isnull=False),
                name="one_deal_for_a_round",
            ),
            models.CheckConstraint(
                condition=Q(kind=Kind.DAILY, date__isnull=False)
                | (~Q(kind=Kind.DAILY) & Q(date__isnull=True)),
                name="only_daily_deals_have_dates",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.kind} deal {self.pk}"

    @property
    def cards(self) -> Cards:
        return unpack(self.deck)

    @property
    def opening(self) -> Board:
        return deal(self.cards)

    @property
    def starts_at_once(self) -> bool:
        """Whether a game counts from the deal, so that looking and dealing again is not free."""
        return self.contest_id is not None or self.scoring == Scoring.VEGAS

    @property
    def day_end(self) -> datetime | None:
        """When a daily deal ends. Those that an older release made end at midnight in UTC."""
        if self.date is None:
            return None
        return self.ends_at or datetime.combine(self.date + timedelta(days=1), time(), UTC)

    def is_secret(self, now: datetime) -> bool:
        """Whether others may still be competing on this deal, so that its cards stay hidden."""
        if day_end := self.day_end:
            return now < day_end
        return self.closes_at is not None and now < self.closes_at and not self.is_closed


def secret_deals(now: datetime, path: str = "") -> Q:
    """`Deal.is_secret` as a filter, for the deal at `path`, such as `deal__`."""
    daily = {f"{path}ends_at__gt": now}
    daily_in_utc = {f"{path}ends_at": None, f"{path}date__gte": now.astimezone(UTC).date()}
    in_contest = {f"{path}closes_at__gt": now, f"{path}is_closed": False}
    return Q(**daily) | Q(**daily_in_utc) | Q(**in_contest)


def before_day_end(column: str) -> Q:
    """A filter for daily games whose time in `column` is before their deal's `day_end`."""
    on_its_utc_day = Q(LessThanOrEqual(TruncDate(column, tzinfo=UTC), F("deal__date")))
    return Q(**{f"{column}__lt": F("deal__ends_at")}) | (on_its_utc_day & Q(deal__ends_at=None))
