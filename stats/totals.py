"""A player's own figures: every game that was started and has ended counts once, ranked or not."""

from typing import NamedTuple
from uuid import UUID

from games.models import Game, Status
from games.rules import Scoring
from stats.metrics import Metric
from stats.models import ALL_DRAWS, NO_LIMIT, Totals


class Mode(NamedTuple):
    draw: int
    passes: int = NO_LIMIT


ALL_MODES = Mode(ALL_DRAWS)


class PlayerTotals(dict[Mode, Totals]):
    """A row for each mode played, and one for `ALL_MODES`. Any other is blank when asked for."""

    def __init__(self, player_id: UUID) -> None:
        self.player_id = player_id

    def __missing__(self, mode: Mode) -> Totals:
        row = self[mode] = Totals(player_id=self.player_id, **mode._asdict())
        return row

    def count(self, game: Game) -> list[Totals]:
        """Add the game that ended next. Returns the rows that it changed."""
        rows = [self[ALL_MODES], self[Mode(game.draw, game.passes or NO_LIMIT)]]
        for row in rows:
            _count(row, game)
        return rows


def totals_of(player_id: UUID) -> PlayerTotals:
    totals = PlayerTotals(player_id)
    totals.update(
        (Mode(row.draw, row.passes), row) for row in Totals.objects.filter(player=player_id)
    )
    return totals


def record_totals(game: Game) -> bool:
    """Count a game that has just ended. The caller holds the player's lock.

    Returns false if one that was counted before it ended no earlier: streaks need a recount then.
    """
    totals = totals_of(game.player_id)
    latest = totals[ALL_MODES].last_ended_at
    for row in totals.count(game):
        row.save()
    assert game.ended_at
    return latest is None or latest < game.ended_at


def _count(totals: Totals, game: Game) -> None:
    assert game.ended_at
    totals.played += 1
    totals.last_ended_at = max(game.ended_at, totals.last_ended_at or game.ended_at)
    if (takings := Metric.BANK.worth(game, False)) is not None:
        totals.bank = (totals.bank or 0) + takings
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
