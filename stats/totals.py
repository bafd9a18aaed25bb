"""A player's totals: every game that was started and has ended counts once, ranked or not."""

from collections.abc import Iterable
from itertools import groupby, takewhile
from typing import NamedTuple, Self
from uuid import UUID

from django.db.models import QuerySet

from games.models import Game, Status
from games.rules import Scoring
from kosynka.http.paging import after
from stats.metrics import Metric, Skill, adjusted_result
from stats.models import ALL_DRAWS, NO_LIMIT, Totals

# Streaks follow the order in which games ended. Ties go by the order of dealing.
ENDING_ORDER = ("ended_at", "created_at", "deal_id", "id")


class Mode(NamedTuple):
    draw: int
    passes: int = NO_LIMIT

    @classmethod
    def of(cls, draw: int, passes: int | None) -> Self:
        return cls(draw, passes or NO_LIMIT)


ALL_MODES = Mode(ALL_DRAWS)


class PlayerTotals(dict[Mode, Totals]):
    """A row for each mode played, and one for `ALL_MODES`. Other modes read as blank rows."""

    def __init__(self, player_id: UUID) -> None:
        self.player_id = player_id

    def __missing__(self, mode: Mode) -> Totals:
        row = self[mode] = Totals(player_id=self.player_id, **mode._asdict())
        return row

    def rows_for(self, game: Game) -> list[Totals]:
        return [self[ALL_MODES], self[Mode.of(game.draw, game.passes)]]

    def add_game(self, game: Game) -> None:
        """Games must be added in `ENDING_ORDER`."""
        for row in self.rows_for(game):
            _add_game(row, game)

    def add_rated_game(self, game: Game) -> Totals | None:
        """Add a game to its draw mode's skill, if it counts there. Returns the row that changed."""
        if (result := adjusted_result(game)) is None:
            return None
        row = self[Mode(game.draw)]
        row.rated_games, row.rated_sum = row.rated_games + 1, row.rated_sum + result
        return row


def skill_of(totals: Totals) -> Skill:
    return Skill(totals.rated_games, totals.rated_sum)


def ended_games(player_id: UUID) -> QuerySet[Game]:
    """The player's games that count in statistics, in `ENDING_ORDER`."""
    games = Game.objects.filter(player=player_id, started_at__isnull=False, ended_at__isnull=False)
    return games.order_by(*ENDING_ORDER)


def ended_after(games: QuerySet[Game], game: Game) -> QuerySet[Game]:
    position = [getattr(game, name) for name in ENDING_ORDER]
    return games.filter(after(ENDING_ORDER, position))


def totals_of(player_id: UUID) -> PlayerTotals:
    totals = PlayerTotals(player_id)
    totals.update(
        (Mode(row.draw, row.passes), row) for row in Totals.objects.filter(player=player_id)
    )
    return totals


def record_totals(game: Game) -> bool:
    """Count a game that has just ended. The caller holds the player's lock.

    Returns whether the game is late, which means that a game counted earlier ended after it. That
    happens to an unfinished round, which is abandoned as of the moment when its contest closed.
    """
    assert game.ended_at
    is_late = False
    for row in totals_of(game.player_id).rows_for(game):
        streaks, latest = (row.current_streak, row.best_streak), row.last_ended_at
        _add_game(row, game)
        if latest and game.ended_at <= latest:
            is_late = True
            row.current_streak, row.best_streak = _streaks_with_late_game(row, game, *streaks)
        row.save()
    return is_late


def _streaks_with_late_game(row: Totals, game: Game, current: int, best: int) -> tuple[int, int]:
    """The current and the best streak, once `game` is put in its place among the earlier games."""
    games = ended_games(game.player_id)
    if row.draw != ALL_DRAWS:
        games = games.filter(draw=game.draw, passes=game.passes)
    if game.status != Status.WON:
        # A loss splits only the streak that it falls in, which is at most `best` games long.
        later = ended_after(games, game)
        earlier = games.filter(ended_at__lte=game.ended_at).exclude(id=game.id)
        earlier = earlier.exclude(id__in=later.filter(ended_at=game.ended_at).values("id"))
        before = _statuses(earlier.reverse()[:best])
        since = _statuses(later[: best + 1])
        won_before, won_since = _leading_wins(before), _leading_wins(since)
        splits_the_best = won_before and won_since and won_before + won_since == best
        if not splits_the_best:
            return (won_since if won_since == len(since) else current), best
    streaks = [_leading_wins(run) for _status, run in groupby(_statuses(games))]
    return streaks[-1], max(streaks)


def _statuses(games: QuerySet[Game]) -> list[str]:
    return list(games.values_list("status", flat=True))


def _leading_wins(statuses: Iterable[str]) -> int:
    return len(list(takewhile(lambda status: status == Status.WON, statuses)))


def _add_game(totals: Totals, game: Game) -> None:
    assert game.ended_at
    totals.played += 1
    totals.last_ended_at = max(game.ended_at, totals.last_ended_at or game.ended_at)
    if (score := Metric.BANK.formula.game_value(game, False)) is not None:
        totals.bank = (totals.bank or 0) + score
    if game.status != Status.WON:
        totals.current_streak = 0
        return
    totals.won += 1
    totals.won_time_ms += game.elapsed_ms
    totals.won_moves += game.moves
    totals.best_time_ms = _least(totals.best_time_ms, game.elapsed_ms)
    totals.fewest_moves = _least(totals.fewest_moves, game.moves)
    if game.scoring == Scoring.STANDARD:
        totals.best_score = max(totals.best_score or 0, game.score or 0)
    totals.current_streak += 1
    totals.best_streak = max(totals.best_streak, totals.current_streak)


def _least(best: int | None, value: int) -> int:
    return value if best is None else min(best, value)
