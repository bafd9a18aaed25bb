"""What leaderboards rank by. A metric says which games count, for how much, and how they add up."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.db import models
from django.utils.translation import gettext_lazy as _

from games.models import Game, Kind, Status
from games.rules import Rules, Scoring, opening_score

_VEGAS_STAKE = opening_score(Rules(scoring=Scoring.VEGAS))


class Result(NamedTuple):
    """What one player's games add up to on one leaderboard. A `Standing` row stores it.

    A lower `score` is always better, so it is the value negated where the highest value is first.
    """

    score: int
    achieved_at: datetime


def _lowest(before: Result | None, value: int, at: datetime) -> Result:
    return min(before, Result(value, at)) if before else Result(value, at)


def _highest(before: Result | None, value: int, at: datetime) -> Result:
    return _lowest(before, -value, at)


def _sum(before: Result | None, value: int, at: datetime) -> Result:
    before = before or Result(0, at)
    return Result(before.score - value, max(before.achieved_at, at))


def _is_ranked(game: Game, clean: bool) -> bool:
    return game.is_ranked and not (clean and (game.undos or game.hints))


def _win(game: Game, clean: bool) -> int | None:
    return 1 if game.status == Status.WON and _is_ranked(game, clean) else None


def _time(game: Game, clean: bool) -> int | None:
    return game.elapsed_ms if _win(game, clean) and game.plausible else None


def _moves(game: Game, clean: bool) -> int | None:
    return game.moves if _win(game, clean) else None


def _score(game: Game, clean: bool) -> int | None:
    is_timed_win = _time(game, clean) is not None
    return game.score if is_timed_win and game.scoring == Scoring.STANDARD else None


def _bank(game: Game, clean: bool) -> int | None:
    if game.scoring != Scoring.VEGAS or game.kind != Kind.RANDOM:
        return None
    if game.is_practice or game.is_contest:
        return None
    # An unranked game loses its stake. Leaving it out would let a player avoid a loss.
    return game.score if _is_ranked(game, clean) else _VEGAS_STAKE


@dataclass(frozen=True)
class Formula:
    # An ended game's value on a clean leaderboard or an ordinary one. None: it does not count.
    game_value: Callable[[Game, bool], int | None]
    # Adds a game's value to a result. The order in which games are added must not matter.
    add: Callable[[Result | None, int, datetime], Result]

    def value_of(self, score: int) -> int:
        return score if self.add is _lowest else -score


class Metric(models.TextChoices):
    """Cursors hold a metric's position in this list, so a new one goes at the end."""

    WINS = "wins", _("most wins")
    TIME = "time", _("best time")
    MOVES = "moves", _("fewest moves")
    SCORE = "score", _("best score")
    BANK = "bank", _("Vegas bank")

    @property
    def formula(self) -> Formula:
        return _FORMULAS[self]


_FORMULAS = {
    Metric.WINS: Formula(_win, _sum),
    Metric.TIME: Formula(_time, _lowest),
    Metric.MOVES: Formula(_moves, _lowest),
    Metric.SCORE: Formula(_score, _highest),
    Metric.BANK: Formula(_bank, _sum),
}

PLAIN_METRICS = (Metric.WINS, Metric.TIME, Metric.MOVES)  # these apply under any scoring
RECORD_METRICS = (Metric.TIME, Metric.MOVES, Metric.SCORE)  # the result is that of a single win
