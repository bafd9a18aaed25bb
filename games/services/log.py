"""Reading and writing a game's log. Reading takes no lock, since the log only grows."""

from collections.abc import Sequence
from typing import NamedTuple

from games.models import Game, Move
from games.rules import Step
from games.services.errors import NoSuchGameError
from kosynka import sql

_ROWS_AT_ONCE = 100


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


def append(entries: Sequence[Move]) -> None:
    # `bulk_create` takes several times as long, and others wait for the write lock meanwhile.
    for start in range(0, len(entries), _ROWS_AT_ONCE):
        sql.insert(*entries[start : start + _ROWS_AT_ONCE])
