from collections.abc import Sequence
from typing import Literal

from games.models import Game
from games.rules import Refusal, Step

Conflict = Literal[
    "stale_version",
    "game_over",
    "nothing_to_undo",
    "nothing_to_redo",
    "cannot_collect",
    "log_full",
    "daily_in_progress",
]


class NoSuchGameError(LookupError):
    """The game does not exist, or is another player's."""


class GameIdTakenError(ValueError):
    """The id that a client made for a new game belongs to another player's."""


class BusyError(RuntimeError):
    """The work cannot be done now, and is worth asking for again."""


class RefusedError(Exception):
    """The game, as it stands, does not allow what was asked.

    When a list of moves stops part-way, `index` is the refused one, and `steps` stay played.
    """

    def __init__(
        self,
        why: Conflict | Refusal,
        game: Game,
        steps: Sequence[Step] = (),
        index: int | None = None,
    ) -> None:
        super().__init__(why)
        self.why, self.game, self.steps, self.index = why, game, steps, index
