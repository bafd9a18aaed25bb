"""Writing a player's rows on the leaderboards. Every writer holds that player's lock."""

from collections.abc import Collection, Iterable, Iterator
from datetime import date, datetime
from uuid import UUID
from zoneinfo import ZoneInfo

from games.models import Game, Kind
from kosynka import sql
from kosynka.players.days import world_day
from kosynka.players.models import Player
from stats import leaderboards
from stats.leaderboards import COLUMNS, Leaderboard, Period, today_in
from stats.metrics import Metric, Result
from stats.models import ALL_TIME, Standing
from stats.tally import add_to_tally, tally_of

ROWS_AT_ONCE = 40  # in each transaction of a long job

Results = dict[Leaderboard, Result]  # of one player


def is_listed(player: Player) -> bool:
    """Whether the player may appear on leaderboards."""
    return not player.is_banned and player.deleted_at is None


def record_standings(game: Game, player: Player, zone: ZoneInfo, metrics: Iterable[Metric]) -> None:
    """Add an ended game to its leaderboards of these metrics."""
    values = dict(_values_of(game, player.application_id, zone, metrics))
    if not (values and is_listed(player)):
        return
    assert game.ended_at
    ids = leaderboards.store(values)
    stored = _read_standings(player.id, ids.values())
    results = {
        ids[each]: each.metric.formula.add(stored.get(ids[each]), value, game.ended_at)
        for each, value in values.items()
    }
    _write(player.id, stored, results)


def add_game(results: Results, game: Game, world: UUID | None, zone: ZoneInfo) -> None:
    """Add an ended game to results that are held in memory, as a recount does."""
    assert game.ended_at
    for each, value in _values_of(game, world, zone, Metric):
        results[each] = each.metric.formula.add(results.get(each), value, game.ended_at)


def _read_standings(player_id: UUID, ids: Iterable[int]) -> dict[int, Result]:
    """The player's results on the leaderboards with these ids."""
    rows = Standing.objects.filter(player_id=player_id, board__in=ids)
    return {key: Result(*result) for key, *result in rows.values_list("board", *Result._fields)}


def stored_results(player_id: UUID, since: date = ALL_TIME, before: date = date.max) -> Results:
    """The player's results on the leaderboards that start within these days."""
    found = leaderboards.select(
        f"SELECT score, achieved_at, games, value_sum, {COLUMNS} FROM stats_standing JOIN {{table}}"
        " ON id = {sign}board WHERE player_id = %s AND start >= %s AND start < %s",
        [player_id, since, before],
    )
    return {Leaderboard.from_columns(row[4:]): result_from(*row[:4]) for row in found}


def result_from(score: int, achieved_at: datetime, games: int, value_sum: int) -> Result:
    """From a standing's columns, as either driver returns them."""
    return Result(score, sql.as_moment(achieved_at), games, value_sum)


def set_results(player_id: UUID, changed: Collection[Leaderboard], results: Results) -> None:
    """Store the result on each `changed` leaderboard, or remove the standing if there is none."""
    ids = leaderboards.store(changed)
    wanted = {ids[each]: results[each] for each in changed if each in results}
    _write(player_id, _read_standings(player_id, ids.values()), wanted)


def remove_standings(player: Player, *, only_current: bool = False, most: int | None = None) -> int:
    """Remove the player's standings, or `most` of them. Returns how many were removed.

    `only_current` leaves those on leaderboards whose period is over.
    """
    rows, world = Standing.objects.filter(player_id=player.id), player.application_id
    if only_current:
        today = today_in(world)
        starts = {period.start(today) or ALL_TIME for period in Period}
        rows = rows.filter(board__in=leaderboards.starting_on(starts, world).values())
    found = rows.values_list("board", *Result._fields)[:most]
    stored = {key: Result(*result) for key, *result in found}
    _write(player.id, stored, {})
    return len(stored)


def _values_of(
    game: Game, world: UUID | None, zone: ZoneInfo, metrics: Iterable[Metric]
) -> Iterator[tuple[Leaderboard, int]]:
    """The leaderboards on which an ended game counts, with its value on each."""
    assert game.ended_at
    day = world_day(game.ended_at, zone)
    starts = {period: period.start(day) for period in Period}
    if game.kind == Kind.DAILY:
        # The deal's own date, which differs from `day` if the time zone has been changed.
        starts[Period.DAILY] = game.deal.date
    else:
        del starts[Period.DAILY]
    for metric in metrics:
        formula = metric.formula
        for clean in (False, True) if formula.has_clean else (False,):
            if (value := formula.game_value(game, clean)) is not None:
                for period, start in starts.items():
                    if period in formula.periods:
                        which = metric, game.draw, period, start, clean, game.passes, world
                        yield Leaderboard(*which), value


def _write(player_id: UUID, stored: dict[int, Result], results: dict[int, Result]) -> None:
    """Replace the `stored` standings with `results`, and update the tally to match."""
    changed = [
        Standing(player_id=player_id, board=key, **result._asdict())
        for key, result in results.items()
        if stored.get(key) != result
    ]
    Standing.objects.bulk_create(
        changed,
        update_conflicts=True,
        unique_fields=["player", "board"],
        update_fields=Result._fields,
    )
    if gone := stored.keys() - results.keys():
        Standing.objects.filter(player_id=player_id, board__in=gone).delete()
    change = tally_of(results)
    change.subtract(tally_of(stored))
    add_to_tally(change)
