"""What an ended game does to its player's rows on the leaderboards."""

from collections.abc import Collection, Iterator, Mapping
from datetime import date
from uuid import UUID

from games.models import Game, Kind
from kosynka import sql
from kosynka.players.models import Player
from stats import leaderboards
from stats.leaderboards import COLUMNS, Leaderboard, Period
from stats.metrics import Mark, Metric
from stats.models import ALL_TIME, Standing
from stats.tally import TallyChange

ROWS_AT_ONCE = 40

Marks = dict[Leaderboard, Mark]  # one player's


def is_listed(player: Player) -> bool:
    return not player.is_banned and player.deleted_at is None


def record_standings(game: Game) -> None:
    """Put a game that has just ended on its leaderboards. The caller holds the player's lock."""
    if not any(marks_of(game, None)):
        return
    # Read again: a ban may have come between this request's token check and its lock.
    player = sql.first(Player, "WHERE id = %s", [game.player_id])
    if player and is_listed(player):
        earned = dict(marks_of(game, player.application_id))
        ids = leaderboards.store(earned)
        stored = _read(player.id, ids)
        marks = {ids[each]: _with(stored.get(ids[each]), each, earned[each]) for each in earned}
        _write(player.id, stored, marks)


def marks_of(game: Game, world: UUID | None) -> Iterator[tuple[Leaderboard, Mark]]:
    """The leaderboards on which an ended game counts, and what it brings to each."""
    assert game.ended_at
    # A daily deal won after its day is unranked, so the day of the win is the deal's.
    periods = [
        (period, period.start(game.ended_at.date()))
        for period in Period
        if period is not Period.DAILY or game.kind == Kind.DAILY
    ]
    for metric in Metric:
        for clean in (False, True):
            if (value := metric.worth(game, clean)) is not None:
                mark = Mark(metric.sign * value, game.ended_at)
                for period, start in periods:
                    which = metric, game.draw, period, start, clean, game.passes, world
                    yield Leaderboard(*which), mark


def count_marks(marks: Marks, game: Game, world: UUID | None) -> None:
    """Add a game to its player's marks. The order in which games are added does not matter."""
    for leaderboard, mark in marks_of(game, world):
        marks[leaderboard] = _with(marks.get(leaderboard), leaderboard, mark)


def stored_marks(player_id: UUID, since: date = ALL_TIME, before: date = date.max) -> Marks:
    """The player's marks on the leaderboards that start within these days."""
    found = sql.run(
        f"SELECT score, achieved_at, {COLUMNS} FROM stats_standing"
        " JOIN stats_leaderboard ON id = board WHERE player_id = %s AND start >= %s AND start < %s",
        [player_id, since, before],
    )
    return {
        Leaderboard.from_columns(columns): Mark(score, sql.as_moment(achieved_at))
        for score, achieved_at, *columns in found
    }


def set_marks(player_id: UUID, which: Collection[Leaderboard], marks: Marks) -> None:
    """Make the standings on `which` what `marks` says. The caller holds the player's lock."""
    ids = leaderboards.store(which)
    wanted = {ids[each]: marks[each] for each in which if each in marks}
    _write(player_id, _read(player_id, ids), wanted)


def withdraw(player_id: UUID, today: date | None = None, most: int | None = None) -> int:
    """Take the player off `most` leaderboards or all, or only off those that hold `today`.

    Returns how many that was. The caller holds the player's lock.
    """
    query, given = "SELECT board, score, achieved_at FROM stats_standing", list[object]()
    if today:
        given += [period.start(today) or ALL_TIME for period in Period]
        starts = sql.placeholders(len(given))
        query += f" JOIN stats_leaderboard ON id = board AND start IN ({starts})"
    query += " WHERE player_id = %s" + (f" LIMIT {most:d}" if most else "")
    stored = {key: Mark(score, at) for key, score, at in sql.run(query, [*given, player_id])}
    _write(player_id, stored, {})
    return len(stored)


def _with(before: Mark | None, leaderboard: Leaderboard, mark: Mark) -> Mark:
    return mark if before is None else leaderboard.metric.combine(before, mark)


def _read(player_id: UUID, ids: Mapping[Leaderboard, int]) -> dict[int, Mark]:
    rows = Standing.objects.filter(player_id=player_id, board__in=ids.values())
    found = rows.values_list("board", "score", "achieved_at")
    return {key: Mark(score, achieved_at) for key, score, achieved_at in found}


def _write(player_id: UUID, stored: Mapping[int, Mark], marks: Mapping[int, Mark]) -> None:
    """Turn the `stored` standings into `marks`, and move the tally to match."""
    changed = [
        Standing(player_id=player_id, board=key, score=mark.score, achieved_at=mark.achieved_at)
        for key, mark in marks.items()
        if stored.get(key) != mark
    ]
    Standing.objects.bulk_create(
        changed,
        update_conflicts=True,
        unique_fields=["player", "board"],
        update_fields=["score", "achieved_at"],
    )
    if gone := ", ".join(f"{key:d}" for key in stored.keys() - marks.keys()):
        query = f"DELETE FROM stats_standing WHERE player_id = %s AND board IN ({gone})"
        sql.run(query, [player_id])
    change = TallyChange()
    for players, scores in ((-1, stored), (1, marks)):
        for key, mark in scores.items():
            change.count(key, mark.score, players)
    change.apply()
