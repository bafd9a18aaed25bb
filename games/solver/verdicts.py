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
