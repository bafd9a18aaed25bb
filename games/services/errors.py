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
    "contest_in_progress",
    "game_in_progress",
    "not_allowed",
]


class NoSuchGameError(LookupError):
    """The game does not exist, or is another player's."""


class GameIdTakenError(ValueError):
    """The id that a client made for a new game belongs to another player's."""


class NoSuchMoveError(LookupError):
    """The line of play is shorter than the move count that was named."""

    def __init__(self, moves: int) -> None:
        super().__init__(moves)
        self.moves = moves


class GameKeptError(Exception):
    """The game cannot be deleted yet. The message says why, for an operator."""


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
