"""A player's own figures: every game that was started and has ended counts once, ranked or not."""

from uuid import UUID

from games.models import Game, Status
from games.rules import DRAWS
from stats.models import ALL_DRAWS, Totals


def totals_of(player_id: UUID) -> dict[int, Totals]:
    """The rows for each draw mode and `ALL_DRAWS`; blank and unsaved where nothing was played."""
    blank = {draw: Totals(player_id=player_id, draw=draw) for draw in (ALL_DRAWS, *DRAWS)}
    return blank | {row.draw: row for row in Totals.objects.filter(player_id=player_id)}


def record_totals(game: Game) -> None:
    """Count a game that has just ended. The caller holds the player's lock."""
    rows = totals_of(game.player_id)
    for draw in (ALL_DRAWS, game.draw):
        count_game(rows[draw], game)
        rows[draw].save()


def count_game(totals: Totals, game: Game) -> None:
    totals.played += 1
    if game.status != Status.WON:
        totals.current_streak = 0
        return
    totals.won += 1
    totals.won_time_ms += game.elapsed_ms
    totals.won_moves += game.moves
    totals.best_time_ms = _least(totals.best_time_ms, game.elapsed_ms)
    totals.fewest_moves = _least(totals.fewest_moves, game.moves)
    totals.current_streak += 1
    totals.best_streak = max(totals.best_streak, totals.current_streak)


def _least(best: int | None, value: int) -> int:
    return value if best is None else min(best, value)
