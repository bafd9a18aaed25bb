"""What a player asks for (a gesture), what it comes to (a move), and what happened (a step)."""

from dataclasses import dataclass
from typing import NamedTuple

from games.rules.cards import BY_CODE, Card, Cards, pack, unpack
from games.rules.errors import Fault, UnreadableError, quoted
from games.rules.piles import Pile


class Move(NamedTuple):
    """A move in full. `card` heads the run that moves; a draw and a turn-over have none."""

    source: Pile
    card: Card | None
    target: Pile

    def __str__(self) -> str:
        """The notation that `Gesture.parse` reads."""
        return "draw" if self.card is None else f"{self.card}>{self.target}"

    def to_json(self) -> dict[str, str | None]:
        """As the API and `kosynka solve` write it."""
        card = None if self.card is None else str(self.card)
        return {"from": self.source, "card": card, "to": self.target}


DRAW = Move(Pile.STOCK, None, Pile.WASTE)
TURN_OVER = Move(Pile.WASTE, None, Pile.STOCK)


@dataclass(frozen=True, slots=True)
class Gesture:
    """A move as a player asks for it, with parts left out: a tap, for one, names no target."""

    source: Pile | None = None
    card: Card | None = None
    target: Pile | None = None

    def __post_init__(self) -> None:
        if self.card is None and self.source in (None, Pile.OWN_FOUNDATION):
            raise UnreadableError((Fault.NOT_ENOUGH, ""))

    @classmethod
    def parse(cls, text: str) -> "Gesture":
        """Read `draw` (which also turns the waste over), `7H>t4`, `AS>f`, or `7H` for a tap."""
        if text.strip().lower() == "draw":
            return cls(Pile.STOCK)
        card, *target = text.split(">")
        if len(target) > 1:
            raise UnreadableError((Fault.NOT_A_MOVE, quoted(text)))
        return cls(None, Card.parse(card), Pile.parse(target[0]) if target else None)


def parse_line(text: str) -> list[Gesture]:
    """Read moves separated by white space."""
    return [Gesture.parse(word) for word in text.split()]


class Step(NamedTuple):
    """One thing that happened, with all that is needed to take it back.

    `cards` run from bottom to top as they lie face up: for a draw or a turn-over, in the waste.
    """

    source: Pile
    target: Pile
    cards: Cards
    turned_up: Card | None = None
    turned_down: Card | None = None

    @property
    def move(self) -> Move:
        """The move that makes this step."""
        is_draw = Pile.STOCK in (self.source, self.target)
        return Move(self.source, None if is_draw else self.cards[0], self.target)

    @property
    def inverse(self) -> "Step":
        """What a player sees when this step is taken back."""
        return Step(self.target, self.source, self.cards, self.turned_down, self.turned_up)

    def to_text(self) -> str:
        """`source|target|cards|up|down`, at most 62 characters. Stored logs depend on it."""
        turned = f"{self.turned_up or ''}|{self.turned_down or ''}"
        return f"{self.source}|{self.target}|{pack(self.cards)}|{turned}"

    @classmethod
    def from_text(cls, text: str) -> "Step":
        """The inverse of `to_text`."""
        try:
            source, target, cards, *turned = text.split("|")
            up, down = (BY_CODE[code] if code else None for code in turned)
            return cls(Pile(source), Pile(target), unpack(cards), up, down)
        except (KeyError, ValueError):
            raise UnreadableError((Fault.NOT_A_MOVE, quoted(text))) from None
