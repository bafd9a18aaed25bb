"""What leaderboards rank by. A metric says which games count, for how much, and how they add up."""

from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple

from django.db import models
from django.utils.translation import gettext_lazy as _

from games.models import Game, Kind, Status
from games.rules import Rules, Scoring, opening_score

LOWEST_FIRST, HIGHEST_FIRST = 1, -1

_VEGAS_STAKE = opening_score(Rules(scoring=Scoring.VEGAS))


class Mark(NamedTuple):
    """A standing's place in the order. `score` is its value, negated if the highest is first."""

    score: int
    achieved_at: datetime


def _best(one: Mark, other: Mark) -> Mark:
    return min(one, other)


def _sum(one: Mark, other: Mark) -> Mark:
    return Mark(one.score + other.score, max(one.achieved_at, other.achieved_at))


def _stands(game: Game, clean: bool) -> bool:
    return game.is_ranked and not (clean and (game.undos or game.hints))


def _win(game: Game, clean: bool) -> int | None:
    return 1 if game.status == Status.WON and _stands(game, clean) else None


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
    # Leaving the game out instead would let a player dodge a loss by asking for help.
    return game.score if _stands(game, clean) else _VEGAS_STAKE


class Metric(models.TextChoices):
    """`worth` is an ended game's value on an open or a clean leaderboard, if it counts there."""

    worth: Callable[[Game, bool], int | None]
    combine: Callable[[Mark, Mark], Mark]
    sign: int

    def __new__(
        cls,
        name: str,
        worth: Callable[[Game, bool], int | None] = _win,
        combine: Callable[[Mark, Mark], Mark] = _best,
        sign: int = LOWEST_FIRST,
    ) -> "Metric":
        metric = str.__new__(cls, name)
        metric._value_, metric.worth, metric.combine, metric.sign = name, worth, combine, sign
        return metric

    WINS = "wins", _win, _sum, HIGHEST_FIRST, _("most wins")
    TIME = "time", _time, _best, LOWEST_FIRST, _("best time")
    MOVES = "moves", _moves, _best, LOWEST_FIRST, _("fewest moves")
    SCORE = "score", _score, _best, HIGHEST_FIRST, _("best score")
    BANK = "bank", _bank, _sum, HIGHEST_FIRST, _("Vegas bank")


# Those that every game is played for, whatever its scoring.
PLAIN_METRICS = (Metric.WINS, Metric.TIME, Metric.MOVES)
