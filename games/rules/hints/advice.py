"""What a hint says, and how a game stores the rest of a hinted plan.

Some plans look like a step back until they are finished, such as bringing a card down from its
foundation. Storing the plan keeps the next hint from putting that card straight back.
"""

from enum import StrEnum
from typing import NamedTuple

from games.rules.cards import Card
from games.rules.moves import Move
from games.rules.piles import Pile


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


def plan_to_text(plan: Plan) -> str:
    return " ".join(f"{_move_text(move)}:{reason}" for move, reason in plan)


def plan_from_text(text: str) -> Plan:
    return tuple(map(_hint, text.split()))


def plan_after(text: str, move: Move) -> str:
    """What is left of a stored plan after `move`: nothing, if the plan had another move."""
    return text.partition(" ")[2] if text.startswith(f"{_move_text(move)}:") else ""


def _hint(text: str) -> Hint:
    source, card, target, reason = text.split(":")
    move = Move(Pile(source), Card.parse(card) if card else None, Pile(target))
    return Hint(move, HintReason(reason))


def _move_text(move: Move) -> str:
    return f"{move.source}:{move.card or ''}:{move.target}"
