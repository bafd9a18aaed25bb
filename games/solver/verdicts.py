"""What the solver answers. Importing this does not load Numba."""

from dataclasses import dataclass
from enum import StrEnum

from games.rules import Move

DEFAULT_NODES = 4_000_000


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
