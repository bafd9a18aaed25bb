"""A game's log, in its two stored forms. Read it through `games.services.log`."""

from datetime import datetime
from typing import NamedTuple

from django.db import models

from games.models.choices import Action
from games.models.games import Game
from games.rules import Step


class Entry(NamedTuple):
    """One entry of a log as it is read, from either form. The fields are those of `Move`."""

    seq: int
    action: str
    step_text: str
    below: int
    at: datetime
    elapsed_ms: int
    score_before: int | None

    @property
    def step(self) -> Step:
        return Step.from_text(self.step_text)

    @property
    def action_label(self) -> str:
        return str(dict(Action.choices).get(self.action, self.action))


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


class PackedLog(models.Model):
    """The whole log of an ended game, in place of its `Move` rows. See `games.services.log`."""

    # No constraint, because the last release deletes games without knowing of this table.
    game = models.OneToOneField(
        Game, models.CASCADE, primary_key=True, db_constraint=False, related_name="packed_log"
    )
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"log of {self.game_id}"
