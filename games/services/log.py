"""Reading and writing a game's log. Reading takes no lock, since the log only grows."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import F, QuerySet

from games.models import Game, Move, Status
from games.rules import Step, points, take_back
from games.services.errors import NoSuchGameError
from kosynka import sql

_ROWS_AT_ONCE = 100
_PROGRESS = ("cards_up", "step_score", "step_ms", "progress_length")


class Stacked(NamedTuple):
    """An entry on one of the two stacks."""

    below: int
    step_text: str
    elapsed_ms: int
    score_before: int | None

    @property
    def step(self) -> Step:
        return Step.from_text(self.step_text)


_ONE = f"SELECT {', '.join(Stacked._fields)} FROM games_move WHERE game_id = %s AND seq = %s"
# A subquery for each column, not a join: no planner can turn that into a scan of the whole log.
_CELL = "(SELECT {} FROM games_move WHERE game_id = %(game)s AND seq = stack.seq)"
_MANY = f"""
    WITH RECURSIVE stack (seq, depth) AS (
        SELECT %(top)s, 1
        UNION ALL
        SELECT {_CELL.format("below")}, depth + 1 FROM stack WHERE depth < %(count)s
    )
    SELECT {", ".join(map(_CELL.format, Stacked._fields))} FROM stack ORDER BY depth
"""


def read_stack(game: Game, top: int, count: int) -> list[Stacked]:
    """`count` entries from the one numbered `top` down, at a cost in proportion to `count`."""
    if count == 0:
        return []
    if count == 1:
        rows = sql.run(_ONE, [game.id, top])
    else:
        rows = sql.run(_MANY, {"game": game.id, "top": top, "count": count})
    if not rows or rows[-1][0] is None:
        raise NoSuchGameError  # deleted since it was read
    return [Stacked(*row) for row in rows]


def line_of(game: Game) -> list[Stacked]:
    """The current line of play, oldest first, without what was undone."""
    return read_stack(game, game.line_top, game.moves)[::-1]


def entries_of(game: Game) -> list[Move]:
    """The whole log as far as `game.log_length`, undos included, oldest first."""
    entries = list(game.log.filter(seq__lte=game.log_length).order_by("seq"))
    if len(entries) < game.log_length:
        raise NoSuchGameError  # deleted since it was read
    return entries


def refresh_progress(games: QuerySet[Game]) -> None:
    """Recompute `Game.record_progress` for those of `games` that an older release has played."""
    for game in games.exclude(progress_length=F("log_length")):
        last = read_stack(game, game.log_length, min(1, game.log_length))
        score = game.score
        if game.status == Status.WON and (before := last[0].score_before) is not None:
            step = last[0].step
            score = before + points(take_back(game.board, step), step, game.rules, before)
        game.record_progress(score, last[0].elapsed_ms if last else 0)
        unchanged = Game.objects.filter(pk=game.pk, log_length=game.log_length)
        unchanged.update(**{name: getattr(game, name) for name in _PROGRESS})


def append(entries: Sequence[Move]) -> None:
    # `bulk_create` takes several times as long, and others wait for the write lock meanwhile.
    for start in range(0, len(entries), _ROWS_AT_ONCE):
        sql.insert(*entries[start : start + _ROWS_AT_ONCE])
