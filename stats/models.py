from django.db import models

from kosynka.players.models import Player

ALL_DRAWS = 0


class Totals(models.Model):
    """A player's figures in one draw mode, or in `ALL_DRAWS`, which has streaks of its own."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="totals", db_index=False)
    draw = models.PositiveSmallIntegerField()
    played = models.IntegerField(default=0)
    won = models.IntegerField(default=0)
    best_time_ms = models.BigIntegerField(null=True)
    fewest_moves = models.IntegerField(null=True)
    won_time_ms = models.BigIntegerField(default=0)
    won_moves = models.BigIntegerField(default=0)
    current_streak = models.IntegerField(default=0)
    best_streak = models.IntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "draw"], name="one_totals_row")]

    def __str__(self) -> str:
        return f"{self.won} of {self.played}"


class Standing(models.Model):
    """A player's row on one leaderboard. A banned player has none."""

    pk = models.CompositePrimaryKey("player_id", "board")
    # No cascade: a receiver removes a deleted player's rows, together with their tally.
    player = models.ForeignKey(Player, models.DO_NOTHING, related_name="standings", db_index=False)
    board = models.BigIntegerField()  # a `Leaderboard.key`
    score = models.BigIntegerField()  # lower is better: milliseconds, moves, or minus the wins
    achieved_at = models.DateTimeField()

    class Meta:
        indexes = [
            models.Index(fields=["board", "score", "achieved_at", "player"], name="board_in_order")
        ]

    def __str__(self) -> str:
        return f"{self.score} on {self.board}"


class Tally(models.Model):
    """How many standings on a board have `score >> shift == bucket`."""

    pk = models.CompositePrimaryKey("board", "shift", "bucket")
    board = models.BigIntegerField()
    bucket = models.BigIntegerField()
    players = models.IntegerField()
    shift = models.SmallIntegerField()

    def __str__(self) -> str:
        return f"{self.players} on {self.board}"


class Measure(models.IntegerChoices):
    UNFINISHED = 0
    TIME = 1
    MOVES = 2


class DayCount(models.Model):
    """Games that ended on a day. A win is in one `TIME` bucket and in one `MOVES` bucket."""

    pk = models.CompositePrimaryKey("day", "draw", "measure", "bucket")
    day = models.DateField()
    draw = models.SmallIntegerField()
    measure = models.SmallIntegerField(choices=Measure.choices)
    bucket = models.SmallIntegerField()
    games = models.IntegerField()

    def __str__(self) -> str:
        return f"{self.games} on {self.day}"
