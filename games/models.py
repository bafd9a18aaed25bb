from datetime import datetime
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.clock import Clock, is_plausible
from games.rules import Board, Cards, Rules, Step, deal
from games.rules.cards import unpack
from kosynka.players.models import Player

LOG_LIMIT = 10_000


class Draw(models.IntegerChoices):
    ONE = 1, _("draw one")
    THREE = 3, _("draw three")


class Kind(models.TextChoices):
    RANDOM = "random", _("random")
    WINNABLE = "winnable", _("winnable")
    DAILY = "daily", _("daily")
    CUSTOM = "custom", _("custom")


class Difficulty(models.TextChoices):
    EASY = "easy", _("easy")
    MEDIUM = "medium", _("medium")
    HARD = "hard", _("hard")


class Status(models.TextChoices):
    ACTIVE = "active", _("active")
    WON = "won", _("won")
    ABANDONED = "abandoned", _("abandoned")


class Place(models.TextChoices):
    """A player has at most one active game in each place."""

    ORDINARY = "ordinary"
    DAILY_ONE = "daily1"
    DAILY_THREE = "daily3"


class Unranked(models.TextChoices):
    KNOWN_DEAL = "known_deal", _("known deal")
    SOLVER = "solver", _("solver used")
    DISQUALIFIED = "disqualified", _("disqualified")


class Action(models.TextChoices):
    MOVE = "move", _("move")
    UNDO = "undo", _("undo")
    REDO = "redo", _("redo")
    COLLECT = "collect", _("collect")


class Deal(models.Model):
    """A deck and how it is drawn. A daily deal is everyone's; any other goes with its `owner`."""

    owner = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    deck = models.CharField(max_length=104)  # packed: two characters a card
    draw = models.PositiveSmallIntegerField(choices=Draw.choices)
    kind = models.CharField(max_length=8, choices=Kind.choices)
    date = models.DateField(null=True)
    difficulty = models.CharField(max_length=6, choices=Difficulty.choices, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["date", "draw"], condition=Q(date__isnull=False), name="one_daily_deal"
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

    def is_in_progress(self, now: datetime) -> bool:
        """Whether this is a daily deal that others may still be playing for the day's boards."""
        return self.date is not None and now.date() <= self.date


class Game(models.Model):
    """One player's go at a deal. The board is a cache of the deal and the log."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    player = models.ForeignKey(
        Player, models.CASCADE, related_name="games", db_index=False, verbose_name=_("player")
    )
    deal = models.ForeignKey(Deal, models.RESTRICT, related_name="games")
    # The deal's, repeated here so that lists and statistics filter without a join.
    draw = models.PositiveSmallIntegerField(_("draw"), choices=Draw.choices)
    kind = models.CharField(_("kind"), max_length=8, choices=Kind.choices)
    place = models.CharField(max_length=8, choices=Place.choices, default=Place.ORDINARY)
    status = models.CharField(
        _("status"), max_length=9, choices=Status.choices, default=Status.ACTIVE
    )
    version = models.IntegerField(default=0)

    board_text = models.CharField(max_length=140)
    moves = models.IntegerField(_("moves"), default=0)
    undos = models.IntegerField(_("undos"), default=0)
    hints = models.IntegerField(_("hints"), default=0)
    hint_plan = models.TextField(blank=True, default="")  # what is left of the last hinted plan

    # Two stacks are threaded through the log, so that undo and redo never replay it.
    # Each top is an entry's `seq`, or 0 for an empty stack.
    log_length = models.IntegerField(default=0)
    line_top = models.IntegerField(default=0)
    redo_top = models.IntegerField(default=0)

    elapsed_ms = models.BigIntegerField(_("time"), default=0)  # as of `heard_at`; final at the end
    heard_at = models.DateTimeField(null=True)
    sent_moves = models.IntegerField(default=0)  # moves and redos, but not auto-collect's steps
    pauses = models.IntegerField(_("pauses"), default=0)
    plausible = models.BooleanField(_("plausible clock"), default=True)

    # Kept apart, so that lifting a disqualification brings any earlier reason back.
    forfeit = models.CharField(max_length=10, choices=Unranked.choices[:2], blank=True, default="")
    disqualified = models.BooleanField(_("disqualified"), default=False)

    created_at = models.DateTimeField(_("dealt"), default=timezone.now)
    started_at = models.DateTimeField(_("started"), null=True)
    ended_at = models.DateTimeField(_("ended"), null=True)

    _parsed: tuple[str, Board] | None = None

    class Meta:
        verbose_name = _("game")
        verbose_name_plural = _("games")
        permissions = [("watch_daily", "Can see the cards of today's daily deal")]
        indexes = [
            models.Index(fields=["player", "created_at"], name="games_of_player"),
            models.Index(fields=["created_at", "id"], name="games_as_dealt"),
            models.Index(
                fields=["ended_at"], condition=Q(ended_at__isnull=False), name="games_as_ended"
            ),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["player", "place"],
                condition=Q(status=Status.ACTIVE),
                name="one_active_game_in_a_place",
            ),
        ]

    def __str__(self) -> str:
        return str(self.id)

    @property
    def board(self) -> Board:
        if self._parsed is None or self._parsed[0] != self.board_text:
            self._parsed = self.board_text, Board.from_text(self.board_text)
        return self._parsed[1]

    @board.setter
    def board(self, board: Board) -> None:
        self.board_text = board.to_text()
        self._parsed = self.board_text, board

    @property
    def rules(self) -> Rules:
        return Rules(self.draw)

    @property
    def clock(self) -> Clock:
        return Clock(self.elapsed_ms, self.heard_at)

    @clock.setter
    def clock(self, value: Clock) -> None:
        self.elapsed_ms, self.heard_at = value

    @property
    def is_active(self) -> bool:
        return self.status == Status.ACTIVE

    @property
    def is_log_full(self) -> bool:
        return self.log_length >= LOG_LIMIT

    @property
    def unranked_reason(self) -> str | None:
        return Unranked.DISQUALIFIED if self.disqualified else self.forfeit or None

    @property
    def is_ranked(self) -> bool:
        return self.unranked_reason is None

    def is_plausible(self, now: datetime) -> bool:
        """Once the game has ended this is on record, whatever the setting later becomes."""
        if not self.is_active:
            return self.plausible
        elapsed, pace = self.clock.elapsed_ms(now), settings.KOSYNKA_MIN_PACE_MS
        return is_plausible(elapsed, self.sent_moves, self.pauses, pace)

    def shows_deck(self, now: datetime) -> bool:
        if self.kind == Kind.DAILY:
            return not self.is_active and not self.deal.is_in_progress(now)
        return self.kind == Kind.CUSTOM or not self.is_active


class Move(models.Model):
    """One step in a game's append-only log, numbered from 1."""

    pk = models.CompositePrimaryKey("game_id", "seq")
    game = models.ForeignKey(Game, models.CASCADE, related_name="log", db_index=False)
    seq = models.IntegerField()
    action = models.CharField(max_length=7, choices=Action.choices)
    step_text = models.CharField(max_length=62)
    # The entry under this one: on the redo stack for an undo, otherwise on the line of play.
    below = models.IntegerField()
    at = models.DateTimeField()
    elapsed_ms = models.BigIntegerField()

    def __str__(self) -> str:
        return f"{self.seq}. {self.action} {self.step_text}"

    @property
    def step(self) -> Step:
        return Step.from_text(self.step_text)
