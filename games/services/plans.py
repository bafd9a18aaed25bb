"""The rest of a hinted plan, kept with the game.

Some plans look like a step back until they are finished, such as bringing a card down from its
foundation. Remembering the plan keeps the next hint from putting that card straight back.
"""

from collections.abc import Iterable

from games.rules import Card, Move, Pile
from games.rules.hints import Hint, HintReason, Plan


def to_text(plan: Iterable[Hint]) -> str:
    return " ".join(f"{_move_text(move)}:{reason}" for move, reason in plan)


def from_text(plan: str) -> Plan:
    return tuple(map(_hint, plan.split()))


def after(plan: str, move: Move) -> str:
    """What is left of `plan` once `move` is made: nothing, if the player made another move."""
    return plan.partition(" ")[2] if plan.startswith(f"{_move_text(move)}:") else ""


def _hint(text: str) -> Hint:
    source, card, target, reason = text.split(":")
    move = Move(Pile(source), Card.parse(card) if card else None, Pile(target))
    return Hint(move, HintReason(reason))


def _move_text(move: Move) -> str:
    return f"{move.source}:{move.card or ''}:{move.target}"
