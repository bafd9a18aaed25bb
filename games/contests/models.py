"""Contests and their entrants. Each round is a `Deal`, and the results are the games on it."""

from datetime import datetime
from uuid import uuid4

from django.db import models
from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

from games.models import Deal, Difficulty, Game, Kind
from games.models.deals import WithRules
from kosynka.players.models import Application, Player

MAX_ROUNDS = 10
MAX_ENTRANTS = 1000


class RankBy(models.TextChoices):
    TIME = "time", _("time")
    MOVES = "moves", _("moves")
    SCORE = "score", _("score")


class ContestStatus(models.TextChoices):
    UPCOMING = "upcoming", _("upcoming")
    OPEN = "open", _("open")
    CLOSED = "closed", _("closed")


class Contest(WithRules):
    """Secret deals that several people play, once each. Knowing the id is the invitation."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    name = models.CharField(_("name"), max_length=80, blank=True)
    application = models.ForeignKey(
        Application,
        models.CASCADE,
        null=True,
        db_index=False,
        related_name="contests",
        verbose_name=_("application"),
    )
    organiser = models.ForeignKey(
        Player, models.SET_NULL, null=True, related_name="contests", verbose_name=_("organiser")
    )
    # Tells a contest made by a key from one whose organiser has been deleted.
    by_application = models.BooleanField(default=False)
    request_id = models.UUIDField(null=True)

    rounds = models.PositiveSmallIntegerField(_("rounds"), default=1)
    kind = models.CharField(_("kind"), max_length=8, choices=Kind.choices, default=Kind.WINNABLE)
    difficulty = models.CharField(
        _("difficulty"), max_length=6, choices=Difficulty.choices, blank=True
    )
    undo = models.BooleanField(_("undo allowed"), default=True)
    hints = models.BooleanField(_("hints allowed"), default=False)
    pause = models.BooleanField(_("pauses allowed"), default=False)
    rank_by = models.CharField(
        _("ranked by"), max_length=5, choices=RankBy.choices, default=RankBy.TIME
    )

    # Who may enter: these player ids, or this group. With neither, anyone in the world may.
    players = models.JSONField(null=True)
    group = models.CharField(_("group"), max_length=128, blank=True)
    listed = models.BooleanField(_("listed for everyone"), default=False, db_default=False)

    is_challenge = models.BooleanField(_("challenge"), default=False)
    game = models.OneToOneField(Game, models.SET_NULL, null=True, related_name="challenge")

    created_at = models.DateTimeField(_("created"))
    starts_at = models.DateTimeField(_("starts"))
    ends_at = models.DateTimeField(_("ends"))
    # Set by `close_contest`, once every move begun before the end has been committed.
    is_closed = models.BooleanField(default=False)
    entrant_count = models.IntegerField(_("entrants"), default=0)

    class Meta:
        verbose_name = _("contest")
        verbose_name_plural = _("contests")
        indexes = [
            models.Index(fields=["application", "created_at"], name="contests_of_a_world"),
            models.Index(fields=["application", "group"], name="contests_of_a_group"),
            models.Index(
                fields=["application", "ends_at"],
                condition=Q(is_closed=False),
                name="contests_not_closed",
            ),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["organiser", "request_id"], name="one_contest_for_a_players_request"
            ),
            models.UniqueConstraint(
                fields=["application", "request_id"],
                condition=Q(by_application=True),
                name="one_contest_for_a_keys_request",
            ),
        ]

    def __str__(self) -> str:
        unnamed = _("challenge") if self.is_challenge else _("contest")
        return self.name or f"{unnamed.capitalize()} {self.id.hex[:8]}"

    @property
    def deals(self) -> QuerySet[Deal]:
        return Deal.objects.filter(contest_id=self.id)

    @property
    def games(self) -> QuerySet[Game]:
        """The games on its rounds. A challenger's own `game` is on another deal."""
        return Game.objects.filter(deal__contest_id=self.id)

    @property
    def all_games(self) -> QuerySet[Game]:
        """`games`, and the challenger's."""
        deals = list(self.deals.values_list("id", flat=True))
        return Game.objects.filter(Q(deal__in=deals) | Q(id=self.game_id))

    def deal_terms(self) -> dict[str, object]:
        """The terms that each round's `Deal` repeats, so that a move need not read the contest."""
        return {
            "closes_at": self.ends_at,
            "allows_undo": self.undo,
            "allows_hints": self.hints,
            "allows_pause": self.pause,
        }

    def status(self, now: datetime) -> ContestStatus:
        if self.is_closed or now >= self.ends_at:
            return ContestStatus.CLOSED
        return ContestStatus.UPCOMING if now < self.starts_at else ContestStatus.OPEN


class Entrant(models.Model):
    """Someone who was dealt a round.

    Kept after the account is deleted, so that previewing a deal stays visible.
    """

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="entrants", db_index=False)
    player = models.ForeignKey(
        Player, models.SET_NULL, null=True, related_name="entries", verbose_name=_("player")
    )
    struck = models.BooleanField(_("struck out"), default=False)
    # Set when a disqualified game of theirs is deleted. Until then, the game itself says so.
    disqualified = models.BooleanField(default=False, db_default=False)
    # Goes up whenever this row of the standings may have changed, and so changes their ETag.
    # It is not on the contest, where all the entrants' moves would wait for one row lock.
    revision = models.IntegerField(default=0)

    class Meta:
        default_permissions = ()
        verbose_name = _("entrant")
        verbose_name_plural = _("entrants")
        constraints = [
            models.UniqueConstraint(fields=["contest", "player"], name="once_in_a_contest")
        ]

    def __str__(self) -> str:
        return f"{self.player_id} in {self.contest_id}"
