"""Evidence that a player knew the hidden cards. Importing this does not load Numba.

Someone who knows the cards turns up the good ones, and so is lucky at every turn. Each turn-up
gives a factor that averages 1 for any player who does not know them. By Ville's inequality, a
product of such factors ever reaches N with a probability of at most 1 / N.
"""

import math
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

from games.solver.verdicts import TurnUp

# By the draw, the share of random deals that winnable dealing accepts, rounded down by its margin.
# On those deals an honest player's evidence averages at most 1 / share, so this factor keeps the
# bound. `python -m benchmarks.luck_constants` measures it.
WINNABLE_SHARE = {1: 0.899, 3: 0.778}

_BOLDNESS = 0.4  # how much more likely a cheat is supposed to be to turn up a better card
_LEAST_SPREAD = 0.01  # keeps tiny differences between the candidates from counting as large ones
_HIGHEST_ODDS = 1e30  # a cheat's product would soon overflow


class Foresight(NamedTuple):
    """The evidence from a player's games so far. Start from `Foresight()`.

    A player who saw no hidden card reaches `odds` of N at most once in N.
    """

    games: int = 0
    running: float = 0.0  # the evidence as it stands; `odds` is the highest that it has been
    odds: float = 0.0

    def after(self, evidence: float) -> "Foresight":
        """Add the next game, given its `game_evidence`."""
        # A long honest past must not hide later cheating, so each game starts a new product, in
        # case the cheating began there. The products' first weights add up to 1.
        games = self.games + 1
        running = min((self.running + 1 / (games * (games + 1))) * evidence, _HIGHEST_ODDS)
        return Foresight(games, running, max(self.odds, running))


def game_evidence(turn_ups: Iterable[TurnUp], draw: int, *, winnable: bool) -> float:
    """One game's factor. `winnable` says that the deal was picked to be so, as a daily one is."""
    evidence = math.prod(turn_up.evidence for turn_up in turn_ups)
    return evidence * WINNABLE_SHARE[draw] if winnable else evidence


def card_evidence(chance: float, candidates: Sequence[float]) -> float:
    """One turn-up's factor, from the chance of a win with the real card and with each candidate."""
    mean = fmean(candidates)
    spread = math.sqrt(fmean([(other - mean) ** 2 for other in candidates]))
    scale = _BOLDNESS / (spread + _LEAST_SPREAD)
    return 1 / fmean([math.exp(scale * (other - chance)) for other in candidates])
