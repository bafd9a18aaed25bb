from django.db import models

from games.models.choices import Action
from games.models.games import Game
from games.rules import Step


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
    score_before = models.IntegerField(null=True)  # what an undo of this step restores

    def __str__(self) -> str:
        return f"{self.seq}. {self.action} {self.step_text}"

    @property
    def step(self) -> Step:
        return Step.from_text(self.step_text)
