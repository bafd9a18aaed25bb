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
