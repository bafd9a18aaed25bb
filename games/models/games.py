from datetime import datetime
from typing import NamedTuple
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.clock import Clock
from games.models.choices import Kind, Status, Unranked, UnrankedDetail
from games.models.deals import Deal, WithRules
from games.rules import Board
from kosynka.players.models import Player

LOG_LIMIT = 10_000
ORDINARY_PLACE = "ordinary"
RANKED = Q(forfeit="", too_fast=False, disqualified=False)  # `Game.is_ranked` as a filter


class WhyUnranked(NamedTuple):
    """Both are None for a ranked game. The API cannot add a `reason`, so new causes are details."""

    reason: str | None = None
    detail: str | None = None


class Game(WithRules):
    """One player's attempt at a deal. The board is a cache of the deal and the log."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    player = models.ForeignKey(
        Player, models.CASCADE, related_name="games", db_index=False, verbose_name=_("player")
    )
    deal = models.ForeignKey(Deal, models.RESTRICT, related_name="games")
    # The deal's kind and rules are repeated, so that lists and statistics filter without a join.
    kind = models.CharField(_("kind"), max_length=8, choices=Kind.choices)
    # The game's slot: ordinary, a daily deal or a round. A player has one active game in each.
    place = models.CharField(max_length=32, default=ORDINARY_PLACE)
    status = models.CharField(
        _("status"), max_length=9, choices=Status.choices, default=Status.ACTIVE
    )
    version = models.IntegerField(default=0)

    board_text = models.CharField(max_length=140)
    score = models.IntegerField(_("score"), null=True)
    moves = models.IntegerField(_("moves"), default=0)
    undos = models.IntegerField(_("undos"), default=0)
    hints = models.IntegerField(_("hints"), default=0)
    hint_plan = models.TextField(blank=True, default="")  # what is left of the last hinted plan
    # The latest idempotency keys. Only `games.services.retries` reads this.
    request_ids = models.TextField(blank=True, default="", db_default="")

    # The log's entries form two linked stacks, the line of play and the undone moves, so that
    # undo and redo never replay the log.
    # Each top is an entry's `seq`, or 0 for an empty stack.
    log_length = models.IntegerField(default=0)
    line_top = models.IntegerField(default=0)
    redo_top = models.IntegerField(default=0)

    # For contests' standings. An older release plays without updating these, so they hold only
    # while `progress_length` equals `log_length`: see `games.services.log.refresh_progress`.
    cards_up = models.IntegerField(null=True)  # on the foundations
    step_score = models.IntegerField(null=True)  # after the last step, without a win's bonus
    step_ms = models.BigIntegerField(null=True)  # the clock at the last step
    progress_length = models.IntegerField(null=True)

    elapsed_ms = models.BigIntegerField(_("time"), default=0)  # as of `heard_at`; final at the end
    heard_at = models.DateTimeField(null=True)  # the player's last request; null stops the clock
    sent_moves = models.IntegerField(default=0)  # moves and redos, but not auto-collect's steps
    pauses = models.IntegerField(_("pauses"), default=0)
    plausible = models.BooleanField(_("plausible clock"), default=True)

    # `why_unranked` reads these. `forfeit` is how the player gave up the rank: by playing a known
    # deal or asking the solver. It is kept apart, so that lifting a disqualification restores it.
    forfeit = models.CharField(max_length=10, choices=Unranked.choices[:2], blank=True, default="")
    disqualified = models.BooleanField(_("disqualified"), default=False)
    too_fast = models.BooleanField(_("too fast"), default=False, db_default=False)
    # Each of these comes with the forfeit `known_deal`, and a merged game is also practice.
    is_contest = models.BooleanField(_("contest"), default=False, db_default=False)
    is_practice = models.BooleanField(_("practice"), default=False, db_default=False)
    is_merged = models.BooleanField(default=False, db_default=False)  # from a merged account

    # `games.services.judging` stores a game's luck and its evidence of foresight.
    rated = models.BooleanField(_("rated"), default=False, db_default=False)
    awaits_judging = models.BooleanField(default=False, db_default=False)  # set at the deal
    judged_at = models.DateTimeField(null=True)
    luck = models.FloatField(null=True)  # of a rated game, in wins
    evidence = models.FloatField(null=True)  # of a daily game or a round; 1 on average if honest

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
            models.Index(
                fields=["player", "ended_at"],
                condition=Q(ended_at__isnull=False),
                name="endings_of_player",
            ),
            models.Index(
                fields=["player"], condition=Q(awaits_judging=True), name="games_to_judge"
            ),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["player", "place"],
                condition=Q(status=Status.ACTIVE),
                name="one_active_game_in_a_place",
            ),
            models.UniqueConstraint(
                fields=["deal", "player"],
                condition=Q(is_contest=True),
                name="one_attempt_at_a_round",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.player}, {self.created_at:%Y-%m-%d %H:%M}"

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
    def clock(self) -> Clock:
        return Clock(self.elapsed_ms, self.heard_at, not self.deal.allows_pause)

    @clock.setter
    def clock(self, value: Clock) -> None:
        self.elapsed_ms, self.heard_at = value.banked_ms, value.heard_at

    @property
    def is_active(self) -> bool:
        return self.status == Status.ACTIVE

    @property
    def is_log_full(self) -> bool:
        return self.log_length >= LOG_LIMIT

    def why_unranked(self) -> WhyUnranked:
        """Of several causes, the first one here is reported."""
        if self.disqualified:
            return WhyUnranked(Unranked.DISQUALIFIED)
        if self.is_contest:
            return WhyUnranked(Unranked.KNOWN_DEAL, UnrankedDetail.CONTEST)
        if self.is_practice:
            return WhyUnranked(Unranked.KNOWN_DEAL, UnrankedDetail.PRACTICE)
        if self.forfeit:
            return WhyUnranked(self.forfeit)
        if self.too_fast:
            return WhyUnranked(Unranked.DISQUALIFIED, UnrankedDetail.TOO_FAST)
        return WhyUnranked()

    @property
    def is_ranked(self) -> bool:
        return self.why_unranked().reason is None

    def record_progress(self, step_score: int | None, step_ms: int) -> None:
        """Set the columns that contests' standings read, from the board and the last step."""
        self.cards_up, self.progress_length = self.board.collected, self.log_length
        self.step_score, self.step_ms = step_score, step_ms

    def is_plausible(self, now: datetime) -> bool:
        """An ended game keeps its stored answer, even if the settings change later."""
        if not self.is_active:
            return self.plausible
        return self.pauses <= settings.KOSYNKA_MAX_PAUSES and not self.is_played_too_fast(now)

    def is_played_too_fast(self, now: datetime) -> bool:
        """Whether the moves came faster, on average, than a person makes them."""
        # The clock starts with the first move, so that one takes no time.
        return self.clock.elapsed_ms(now) < (self.sent_moves - 1) * settings.KOSYNKA_MIN_PACE_MS

    def is_overdue(self, now: datetime) -> bool:
        """Whether its contest has closed, and the game is yet to be abandoned."""
        return self.is_contest and self.is_active and not self.deal.is_secret(now)

    def shows_deck(self, now: datetime) -> bool:
        return self.kind == Kind.CUSTOM or not (self.is_active or self.deal.is_secret(now))
