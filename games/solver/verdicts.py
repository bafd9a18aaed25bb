"""What the solver answers. Importing this does not load Numba."""

from dataclasses import dataclass
from enum import StrEnum
from operator import attrgetter

from games.rules import Card, Move

DEFAULT_NODES = 4_000_000
# The budget within which a winnable deal must be won: dealing again is cheaper than searching
# longer. A larger budget finds the same proof, so analysis always agrees that the deal is winnable.
DEALING_NODES = 30_000


class Verdict(StrEnum):
    """`winnable` and `lost` are proofs; `unknown` means that the budget ran out."""

    WINNABLE = "winnable"
    LOST = "lost"
    UNKNOWN = "unknown"


@dataclass(frozen=True, slots=True)
class Outcome:
    """`nodes` counts every position that a search made, repeats included."""

    verdict: Verdict
    nodes: int
    solution: tuple[Move, ...] | None


@dataclass(frozen=True, slots=True)
class Analysis:
    """`last_winnable` comes only with `lost`: the latest move count that was proved winnable."""

    verdict: Verdict
    solution: tuple[Move, ...] | None
    last_winnable: int | None


@dataclass(frozen=True, slots=True)
class TurningPoint:
    """After `at` moves `solution` wins, starting with `better`. After `played`, nothing does.

    `foreseeable` is true when the hinted move is proved to keep the game winnable. It is then
    the `better` one.
    """

    at: int
    played: Move
    better: Move
    solution: tuple[Move, ...]
    foreseeable: bool


@dataclass(frozen=True, slots=True)
class Review:
    """The verdicts on a line's first and last positions, and the shortest win found, in moves."""

    deal: Verdict
    end: Verdict
    par: int | None
    turning_point: TurningPoint | None


@dataclass(frozen=True, slots=True)
class TurnUp:
    """The first time in a game that a face-down card was turned up.

    Its *candidates* are the cards that could have been there: those not turned up before.
    """

    seq: int  # the number of the log's entry, from 1
    at: int | None  # the line's moves once the card is up; None if that was undone for good
    card: Card
    luck: float  # in wins
    evidence: float  # of foresight; on average 1 for a player who saw no hidden card
    candidates: int
    rank: int  # among the candidates; 1 is the best card


@dataclass(frozen=True, slots=True)
class Luck:
    """What the cards were worth against average ones, in wins. `deal` is the opening's share."""

    deal: float
    turn_ups: tuple[TurnUp, ...]

    @property
    def total(self) -> float:
        return self.deal + sum(turn_up.luck for turn_up in self.turn_ups)

    @property
    def on_line(self) -> list[TurnUp]:
        """The turn-ups of the cards that are up at the line's end, in the line's order."""
        kept = [turn_up for turn_up in self.turn_ups if turn_up.at is not None]
        return sorted(kept, key=attrgetter("at"))
