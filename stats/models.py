from datetime import date
from uuid import UUID

from django.db import models

from kosynka.players.models import Player

ALL_DRAWS = 0
# These stand for null in unique keys, because a unique key lets null repeat.
NO_LIMIT, ALL_TIME, PUBLIC_WORLD = 0, date.min, UUID(int=0)


def world_column(application_id: UUID | None) -> UUID:
    """How the tables here store a world."""
    return application_id or PUBLIC_WORLD


class Totals(models.Model):
    """A player's figures in one draw mode and pass limit, or in `ALL_DRAWS`."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="totals", db_index=False)
    draw = models.PositiveSmallIntegerField()
    passes = models.PositiveSmallIntegerField(db_default=NO_LIMIT, default=NO_LIMIT)
    played = models.IntegerField(default=0)
    won = models.IntegerField(default=0)
    best_time_ms = models.BigIntegerField(null=True)
    fewest_moves = models.IntegerField(null=True)
    won_time_ms = models.BigIntegerField(default=0)
    won_moves = models.BigIntegerField(default=0)
    current_streak = models.IntegerField(default=0)
    best_streak = models.IntegerField(default=0)
    best_score = models.IntegerField(null=True)
    bank = models.BigIntegerField(null=True)
    last_ended_at = models.DateTimeField(null=True)
    # The two parts of `stats.metrics.Skill`.
    rated_games = models.IntegerField(default=0, db_default=0)
    rated_sum = models.BigIntegerField(default=0, db_default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "draw", "passes"], name="one_row_for_a_mode")
        ]

    def __str__(self) -> str:
        return f"{self.won} of {self.played}"


class Recount(models.Model):
    """A recount that is under way. A newer one writes its own `claim`, so the older one stops."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    claim = models.UUIDField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"recount of {self.player_id}"


class BaseLeaderboard(models.Model):
    """Gives a `stats.leaderboards.Leaderboard` an id. Its first standing creates the row."""

    world = models.UUIDField()
    start = models.DateField()
    period = models.CharField(max_length=8)
    draw = models.PositiveSmallIntegerField()
    passes = models.PositiveSmallIntegerField()
    metric = models.CharField(max_length=16)
    is_clean = models.BooleanField()

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self.metric} from {self.start}"


_LEADERBOARD_KEY = ["world", "start", "period", "draw", "passes", "metric", "is_clean"]


class StoredLeaderboard(BaseLeaderboard):
    class Meta:
        db_table = "stats_leaderboard"
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=_LEADERBOARD_KEY, name="one_row_for_a_leaderboard")
        ]


class NewerLeaderboard(BaseLeaderboard):
    """The leaderboards that are not in `OLDER_METRICS`. Standings hold this id negated.

    The release before 1.2 serves on the same database during an upgrade, and fails on any row of
    `StoredLeaderboard` whose metric it does not know.
    """

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=_LEADERBOARD_KEY, name="one_row_for_a_newer_leaderboard")
        ]


class Standing(models.Model):
    """A player's row on one leaderboard. A banned player has none."""

    pk = models.CompositePrimaryKey("player_id", "board")
    # No cascade: a receiver removes a deleted player's rows, together with their tally.
    player = models.ForeignKey(Player, models.DO_NOTHING, related_name="standings", db_index=False)
    board = models.BigIntegerField()  # a leaderboard's id
    score = models.BigIntegerField()  # lower is better, so wins and points are negated
    achieved_at = models.DateTimeField()
    games = models.IntegerField(default=0, db_default=0)  # as in `stats.metrics.Result`
    value_sum = models.BigIntegerField(default=0, db_default=0)

    class Meta:
        indexes = [
            models.Index(fields=["board", "score", "achieved_at", "player"], name="board_in_order")
        ]

    def __str__(self) -> str:
        return f"{self.score} on {self.board}"


class Tally(models.Model):
    """How many standings on a leaderboard have `score >> shift == bucket`."""

    pk = models.CompositePrimaryKey("board", "shift", "bucket")
    board = models.BigIntegerField()
    bucket = models.BigIntegerField()
    players = models.IntegerField()
    shift = models.SmallIntegerField()

    def __str__(self) -> str:
        return f"{self.players} on {self.board}"


class Measure(models.IntegerChoices):
    """What a `DayCount` counts: unfinished games, or wins by their time or by their moves."""

    UNFINISHED = 0
    TIME = 1
    MOVES = 2


class DayCount(models.Model):
    """Games that ended on a day. A win is in one `TIME` bucket and in one `MOVES` bucket."""

    pk = models.CompositePrimaryKey("day", "world", "draw", "measure", "bucket")
    day = models.DateField()
    world = models.UUIDField()
    draw = models.SmallIntegerField()
    measure = models.SmallIntegerField(choices=Measure.choices)
    bucket = models.SmallIntegerField()
    games = models.IntegerField()

    def __str__(self) -> str:
        return f"{self.games} on {self.day}"
