"""Reading and writing a game's log, whether it is stored as rows or has been packed.

Reading takes no lock. A log only grows, and packing replaces all its rows in one transaction. So a
reader that finds no rows, and only then looks for the packed log, cannot miss both.
"""

import json
import logging
import zlib
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime, timedelta
from itertools import accumulate, islice, pairwise
from typing import NamedTuple
from uuid import UUID

from django.db.models import F, QuerySet

from games.clock import current_time
from games.models import Entry, Game, Move, PackedLog, Status
from games.rules import Step, points, take_back
from games.services.errors import NoSuchGameError
from kosynka import sql

logger = logging.getLogger(__name__)

PACKED_AFTER = timedelta(days=1)  # from a game's end
_ROWS_AT_ONCE = 100
_EPOCH, _MILLISECOND = datetime(1970, 1, 1, tzinfo=UTC), timedelta(milliseconds=1)
_PROGRESS = ("cards_up", "step_score", "step_ms", "progress_length")


class Stacked(NamedTuple):
    """The part of an `Entry` that undo, redo and a replay need."""

    below: int
    step_text: str
    elapsed_ms: int
    score_before: int | None

    @property
    def step(self) -> Step:
        return Step.from_text(self.step_text)


_ONE_ENTRY = f"SELECT {', '.join(Stacked._fields)} FROM games_move WHERE game_id = %s AND seq = %s"
# A subquery for each column, not a join: no planner can turn that into a scan of the whole log.
_COLUMN_OF_ENTRY = "(SELECT {} FROM games_move WHERE game_id = %(game)s AND seq = stack.seq)"
_STACK = f"""
    WITH RECURSIVE stack (seq, depth) AS (
        SELECT %(top)s, 1
        UNION ALL
        SELECT {_COLUMN_OF_ENTRY.format("below")}, depth + 1 FROM stack
        WHERE depth < %(count)s AND seq IS NOT NULL
    )
    SELECT {", ".join(map(_COLUMN_OF_ENTRY.format, Stacked._fields))} FROM stack ORDER BY depth
"""


def read_stack(game: Game, top: int, count: int) -> list[Stacked]:
    """`count` entries of the line of play or the redo stack, from the one numbered `top` down."""
    if count == 0:
        return []
    # An old game is most likely packed, and looking there first saves a query.
    is_old = game.ended_at is not None and game.ended_at < current_time() - PACKED_AFTER
    stack = _packed_stack(game.id, top, count) if is_old else []
    stack = stack or _stack_of_rows(game.id, top, count) or _packed_stack(game.id, top, count)
    if not stack:
        raise NoSuchGameError  # deleted since it was read
    return stack


def _stack_of_rows(game_id: UUID, top: int, count: int) -> list[Stacked]:
    if count == 1:
        rows = sql.run(_ONE_ENTRY, [game_id, top])
    else:
        rows = sql.run(_STACK, {"game": game_id, "top": top, "count": count})
    return [Stacked(*row) for row in rows] if rows and rows[-1][0] is not None else []


def _packed_stack(game_id: UUID, top: int, count: int) -> list[Stacked]:
    entries, stack = _packed_entries(game_id, last=top), list[Stacked]()
    while entries and len(stack) < count:
        entry = entries[top - 1]
        stack.append(Stacked(entry.below, entry.step_text, entry.elapsed_ms, entry.score_before))
        top = entry.below
    return stack


def line_of(game: Game) -> list[Stacked]:
    """The current line of play, oldest first, without what was undone."""
    return read_stack(game, game.line_top, game.moves)[::-1]


def entries_of(game: Game, after: int = 0, last: int | None = None) -> list[Entry]:
    """The log from entry `after` + 1 to entry `last`, undos included, oldest first.

    It stops at `game.log_length`, even if the game has been played on since it was read.
    """
    last = game.log_length if last is None else min(last, game.log_length)
    entries = stored_entries(game, after, last)
    if len(entries) < last - after:
        raise NoSuchGameError  # deleted since it was read
    return entries


def stored_entries(game: Game, after: int, last: int) -> list[Entry]:
    """`entries_of` for a log that may be damaged: whichever of those entries exist."""
    if last <= after:
        return []
    rows = game.log.filter(seq__gt=after, seq__lte=last).order_by("seq").values_list(*Entry._fields)
    return [Entry(*row) for row in rows] or _packed_entries(game.id, after, last)


def stored_logs(game_ids: Sequence[UUID]) -> dict[UUID, list[Entry]]:
    """The logs of several games, in two queries. A damaged log has gaps, or is empty."""
    logs: dict[UUID, list[Entry]] = {game_id: [] for game_id in game_ids}
    rows = Move.objects.filter(game__in=game_ids).order_by("game_id", "seq")
    for game_id, *fields in rows.values_list("game_id", *Entry._fields):
        logs[game_id].append(Entry(*fields))
    packed = PackedLog.objects.filter(pk__in=[game_id for game_id in logs if not logs[game_id]])
    for game_id, data in packed.values_list("pk", "data"):
        logs[game_id] = _unpacked(game_id, bytes(data))
    return logs


def _packed_entries(game_id: UUID, after: int = 0, last: int | None = None) -> list[Entry]:
    found = sql.run("SELECT data FROM games_packedlog WHERE game_id = %s", [game_id])
    return _unpacked(game_id, found[0][0], after, last) if found else []


def _unpacked(game_id: UUID, data: bytes, after: int = 0, last: int | None = None) -> list[Entry]:
    try:
        return unpack_log(data, after, last)
    except zlib.error:
        logger.error("The packed log of game %s is damaged.", game_id)
        return []


def pack_log(entries: Sequence[Entry]) -> bytes:
    """`entries` are numbered from 1, with no gap. Their times are cut to the millisecond.

    The result is zlib-compressed JSON with a list for each field. Numbers are stored as
    differences, which are small and so compress well: `below` from the entry's own `seq`,
    `elapsed_ms` from the entry before, and `at`, in milliseconds, as the change in how far it is
    ahead of `elapsed_ms`. Stored logs depend on this format.
    """
    ahead = [(entry.at - _EPOCH) // _MILLISECOND - entry.elapsed_ms for entry in entries]
    fields = {
        "action": [entry.action for entry in entries],
        "step_text": [entry.step_text for entry in entries],
        "below": [entry.seq - entry.below for entry in entries],
        "at": _differences(ahead),
        "elapsed_ms": _differences([entry.elapsed_ms for entry in entries]),
        "score_before": [entry.score_before for entry in entries],
    }
    text = json.dumps(fields, separators=(",", ":"))
    return zlib.compress(text.encode(), level=9)


def unpack_log(data: bytes, after: int = 0, last: int | None = None) -> list[Entry]:
    """The entries of a `PackedLog` from number `after` + 1 to `last`. Raises `zlib.error`."""
    fields = json.loads(zlib.decompress(data))
    rows = zip(
        fields["action"],
        fields["step_text"],
        fields["below"],
        accumulate(fields["at"]),
        accumulate(fields["elapsed_ms"]),
        fields["score_before"],
        strict=True,
    )
    return [
        Entry(seq, action, text, seq - back, _EPOCH + (ahead + ms) * _MILLISECOND, ms, score)
        for seq, (action, text, back, ahead, ms, score) in islice(enumerate(rows, 1), after, last)
    ]


def _differences(numbers: Sequence[int]) -> list[int]:
    return [number - before for before, number in pairwise([0, *numbers])]


def batches_by_log_length(games: Iterable[Game], entries: int) -> Iterator[list[Game]]:
    """Split `games` into batches. Each ends with the game that takes its logs to `entries`."""
    batch, length = [], 0
    for game in games:
        batch.append(game)
        length += game.log_length
        if length >= entries:
            yield batch
            batch, length = [], 0
    if batch:
        yield batch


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
