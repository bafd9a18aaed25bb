"""The errors of the games' services. `games.api.base` gives them their codes."""

from collections.abc import Sequence
from typing import Literal, cast

from django.utils.translation import gettext as _

from games.models import Game
from games.rules import Refusal, Step
from kosynka.errors import NotFoundError, ServiceError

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


class NoSuchGameError(NotFoundError):
    """The game does not exist, or is another player's."""

    def __init__(self) -> None:
        super().__init__(_("You have no such game."))


class SecretDealError(ServiceError):
    """Others may still be competing on this game's deal, so it cannot be shown to anyone else."""

    def __init__(self, why: Literal["daily_in_progress", "contest_in_progress"]) -> None:
        super().__init__(why)
        self.why = why


class GameKeptError(ServiceError):
    """The game cannot be deleted yet. The message says why, for an operator."""


class RefusedError(ServiceError):
    """The game, as it stands, does not allow what was asked.

    When a list of moves stops part-way, `index` is the refused one, and `steps` stay played.
    """

    def __init__(
        self,
        why: Conflict | Refusal,
        game: Game,
        steps: Sequence[Step] = (),
        index: int | None = None,
        is_repeat: bool = False,
    ) -> None:
        super().__init__(why)
        self.why, self.game, self.steps, self.index = why, game, steps, index
        self.is_repeat = is_repeat


def refusal_named(name: str) -> Conflict | Refusal:
    """Read back a `RefusedError.why` that was stored as text."""
    return Refusal(name) if name in list(Refusal) else cast(Conflict, name)
