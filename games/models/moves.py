"""A game's log, in its two stored forms. Read it through `games.services.log`."""

import json
import zlib
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from itertools import accumulate, islice, pairwise
from typing import NamedTuple
from uuid import UUID

from django.db import models

from games.models.choices import Action
from games.models.games import Game
from games.rules import Step

_EPOCH, _MILLISECOND = datetime(1970, 1, 1, tzinfo=UTC), timedelta(milliseconds=1)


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
    """The whole log of an ended game, in place of its `Move` rows.

    `data` is zlib-compressed JSON with a list for each field. Numbers are stored as differences,
    which are small and so compress well: `below` from the entry's own `seq`, `elapsed_ms` from the
    entry before, and `at`, in milliseconds, as the change in how far it is ahead of `elapsed_ms`.
    Stored logs depend on this format.
    """

    # No constraint, because the last release deletes games without knowing of this table.
    game = models.OneToOneField(
        Game, models.CASCADE, primary_key=True, db_constraint=False, related_name="packed_log"
    )
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"log of {self.game_id}"

    @classmethod
    def of(cls, game_id: UUID, entries: Sequence[Entry]) -> "PackedLog":
        """`entries` are numbered from 1, with no gap. Their times are cut to the millisecond."""
        ahead = [(entry.at - _EPOCH) // _MILLISECOND - entry.elapsed_ms for entry in entries]
        fields = {
            "action": [entry.action for entry in entries],
            "step_text": [entry.step_text for entry in entries],
            "below": [entry.seq - entry.below for entry in entries],
            "at": _differences(ahead),
            "elapsed_ms": _differences([entry.elapsed_ms for entry in entries]),
            "score_before": [entry.score_before for entry in entries],
        }
        text = json.dumps(fields, separators=(",", ":"))
        return cls(game_id=game_id, data=zlib.compress(text.encode(), level=9))


def unpack_log(data: bytes, after: int = 0, last: int | None = None) -> list[Entry]:
    """The entries of a `PackedLog` from number `after` + 1 to `last`. Raises `zlib.error`."""
    fields = json.loads(zlib.decompress(data))
    rows = zip(
        fields["action"],
        fields["step_text"],
        fields["below"],
        accumulate(fields["at"]),
        accumulate(fields["elapsed_ms"]),
        fields["score_before"],
        strict=True,
    )
    return [
        Entry(seq, action, text, seq - back, _EPOCH + (ahead + ms) * _MILLISECOND, ms, score)
        for seq, (action, text, back, ahead, ms, score) in islice(enumerate(rows, 1), after, last)
    ]


def _differences(numbers: Sequence[int]) -> list[int]:
    return [number - before for before, number in pairwise([0, *numbers])]
