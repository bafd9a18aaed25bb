from datetime import datetime

from django.db import models
from django.db.models import Q

from games.models.choices import Difficulty, Kind
from games.models.rules import WithRules
from games.rules import Board, Cards, Scoring, deal
from games.rules.cards import unpack
from kosynka.players.models import Application, Player


class Deal(WithRules):
    """A deck and its rules. It is its `owner`'s alone, or shared: a daily deal, or a round."""

    owner = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    deck = models.CharField(max_length=104)  # packed: two characters a card
    kind = models.CharField(max_length=8, choices=Kind.choices)
    difficulty = models.CharField(max_length=6, choices=Difficulty.choices, blank=True)

    # A shared deal's world, and a daily deal's day.
    application = models.ForeignKey(
        Application, models.CASCADE, null=True, db_index=False, related_name="+"
    )
    date = models.DateField(null=True)

    # A round carries its contest's terms, so that a move reads nothing but the game and the deal.
    contest_id = models.UUIDField(null=True)
    round = models.PositiveSmallIntegerField(null=True)
    closes_at = models.DateTimeField(null=True)
    is_closed = models.BooleanField(default=False, db_default=False)  # whatever a clock says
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

    def is_secret(self, now: datetime) -> bool:
        """Whether others may still be competing on this deal, so that its cards stay hidden."""
        if self.date is not None:
            return now.date() <= self.date
        return self.closes_at is not None and now < self.closes_at and not self.is_closed


def secret_deals(now: datetime, path: str = "") -> Q:
    """`Deal.is_secret` as a filter, for the deal at `path`, such as `deal__`."""
    daily = {f"{path}date__gte": now.date()}
    in_contest = {f"{path}closes_at__gt": now, f"{path}is_closed": False}
    return Q(**daily) | Q(**in_contest)
