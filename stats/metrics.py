"""What leaderboards rank by. A metric says which games count, for how much, and how they add up."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime
from math import sqrt
from typing import NamedTuple

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from games.models import Game, Kind, Status
from games.rules import Rules, Scoring, opening_score

ONE_WIN = 10**12  # adjusted results are integers, so that their sum is the same in any order
FEWEST_RATED_GAMES = 10  # in a period, for a place on its skill leaderboard
# The score of a player with too few games. It sorts last, and leaderboards leave it out.
NO_PLACE = 2**62

_VEGAS_STAKE = opening_score(Rules(scoring=Scoring.VEGAS))


class Result(NamedTuple):
    """What one player's games add up to on one leaderboard. A `Standing` row stores it.

    A lower `score` is always better, so it is the value negated where the highest value is first.
    A metric that is an average also keeps the number of games and the sum of their values.
    """

    score: int
    achieved_at: datetime
    games: int = 0
    value_sum: int = 0


class Skill(NamedTuple):
    """Some rated games: how many, and the sum of their adjusted results in units of `ONE_WIN`."""

    games: int
    total: int

    @property
    def win_rate(self) -> float:
        return min(max(self.total / (self.games * ONE_WIN), 0.0), 1.0)

    @property
    def margin(self) -> float:
        """About two standard errors, for a good player."""
        return 0.6 / sqrt(self.games)

    @property
    def value(self) -> int:
        """Subtracting the margin keeps a short lucky run from beating a long good one."""
        return max(round(1000 * (self.win_rate - self.margin)), 0)


def _lowest(before: Result | None, value: int, at: datetime) -> Result:
    return min(before, Result(value, at)) if before else Result(value, at)


def _highest(before: Result | None, value: int, at: datetime) -> Result:
    return _lowest(before, -value, at)


def _sum(before: Result | None, value: int, at: datetime) -> Result:
    before = before or Result(0, at)
    return Result(before.score - value, max(before.achieved_at, at))


def _average(before: Result | None, value: int, at: datetime) -> Result:
    before = before or Result(0, at)
    skill = Skill(before.games + 1, before.value_sum + value)
    score = -skill.value if skill.games >= FEWEST_RATED_GAMES else NO_PLACE
    return Result(score, max(before.achieved_at, at), *skill)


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


def adjusted_result(game: Game, clean: bool = False) -> int | None:
    """A rated game's 1 for a win or 0, less its luck, in units of `ONE_WIN`."""
    if game.luck is None or not game.rated or game.is_merged:
        return None
    result = round(((game.status == Status.WON) - game.luck) * ONE_WIN)
    return result if game.is_ranked else min(result, 0)


def _vegas_passes(draw: int, asked: int | None) -> int | None:
    return Rules(draw, scoring=Scoring.VEGAS).passes


@dataclass(frozen=True)
class Formula:
    # An ended game's value on a clean leaderboard or an ordinary one. None: it does not count.
    game_value: Callable[[Game, bool], int | None]
    # Adds a game's value to a result. The order in which games are added must not matter.
    add: Callable[[Result | None, int, datetime], Result]
    periods: tuple[str, ...] = ("all", "month", "week", "day", "daily")
    has_clean: bool = True  # whether games with no undo or hint have a leaderboard of their own
    # The leaderboard's pass limit, given the draw mode and the limit that was asked for.
    passes: Callable[[int, int | None], int | None] = lambda _draw, asked: asked
    details: tuple[str, ...] = ()  # the figures of `Skill` that a row shows beside its value
    # Where not only ranked wins count: the filters that find its games in the panel's list.
    games_filter: Mapping[str, object] | None = None
    is_duration: bool = False  # the value is in milliseconds


class Metric(models.TextChoices):
    """Cursors hold a metric's position in this list, so a new one goes at the end."""

    WINS = "wins", _("most wins")
    TIME = "time", _("best time")
    MOVES = "moves", _("fewest moves")
    SCORE = "score", _("best score")
    BANK = "bank", _("Vegas bank")
    SKILL = "skill", _("skill")

    @property
    def formula(self) -> Formula:
        return _FORMULAS[self]

    def value_of(self, result: Result) -> int:
        return result.score if self.formula.add is _lowest else -result.score

    def details_of(self, result: Result) -> dict[str, float]:
        skill = Skill(result.games, result.value_sum)
        return {name: getattr(skill, name) for name in self.formula.details}


_FORMULAS = {
    Metric.WINS: Formula(_win, _sum),
    Metric.TIME: Formula(_time, _lowest, is_duration=True),
    Metric.MOVES: Formula(_moves, _lowest),
    Metric.SCORE: Formula(_score, _highest),
    Metric.BANK: Formula(
        _bank,
        _sum,
        passes=_vegas_passes,
        games_filter={
            "scoring__exact": Scoring.VEGAS.value,
            "kind__exact": Kind.RANDOM,
            "is_practice": 0,
            "is_contest": 0,
        },
    ),
    Metric.SKILL: Formula(
        adjusted_result,
        _average,
        periods=("all", "month", "week"),
        has_clean=False,
        passes=lambda _draw, _asked: None,
        details=("games", "win_rate"),
        games_filter={"rated__exact": 1, "is_practice": 0},
    ),
}

PLAIN_METRICS = (Metric.WINS, Metric.TIME, Metric.MOVES)  # these apply under any scoring
# Those whose result is a single ranked win: which wins qualify, and their order from the best.
RECORD_METRICS = {
    Metric.TIME: (Q(plausible=True), "elapsed_ms"),
    Metric.MOVES: (Q(), "moves"),
    Metric.SCORE: (Q(plausible=True, scoring=Scoring.STANDARD), "-score"),
}
JUDGED_METRICS = (Metric.SKILL,)  # these count a game once it is judged, and not when it ends
# Those that existed before release 1.2. The export's released fields may name only these.
OLDER_METRICS = (*PLAIN_METRICS, Metric.SCORE, Metric.BANK)
