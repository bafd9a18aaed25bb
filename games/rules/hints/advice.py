"""What a hint says."""

from enum import StrEnum
from typing import NamedTuple

from games.rules.moves import Move


class HintReason(StrEnum):
    """Why a move is hinted, or why none is. The values are stable codes."""

    TO_FOUNDATION = "to_foundation"
    TURN_UP = "turn_up"
    PLAY_WASTE = "play_waste"
    EMPTY_COLUMN = "empty_column"
    MOVE_KING = "move_king"
    SPLIT_RUN = "split_run"
    BRING_DOWN = "bring_down"
    DRAW = "draw"
    TURN_OVER = "turn_over"
    STUCK = "stuck"
    NO_HINT = "no_hint"
    WON = "won"


class Hint(NamedTuple):
    move: Move
    reason: HintReason


Plan = tuple[Hint, ...]


class Advice(NamedTuple):
    """The moves to make next, in order. With none, `stuck` or `won` may say why."""

    plan: Plan
    stuck: bool = False
    won: bool = False

    @property
    def move(self) -> Move | None:
        return self.plan[0].move if self.plan else None

    @property
    def reason(self) -> HintReason:
        if self.plan:
            return self.plan[0].reason
        if self.won:
            return HintReason.WON
        return HintReason.STUCK if self.stuck else HintReason.NO_HINT
