"""Records: a player's best ranked wins by time, moves and score, and the games that set them."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.db.models import Q

from games.models import RANKED, Game, Status
from kosynka.players.models import Player
from stats.leaderboards import Leaderboard
from stats.metrics import RECORD_METRICS, Metric
from stats.ranking import Row
from stats.standings import Results, is_listed
from stats.totals import ALL_MODES, Mode, PlayerTotals, ended_games

_RANKED_WIN = RANKED & Q(status=Status.WON)


class Record(NamedTuple):
    value: int
    game: UUID


def wins_at(moments: Iterable[datetime]) -> dict[tuple[UUID, int, datetime | None], UUID]:
    """The ids of the ranked wins that ended at these moments, by player, draw mode and moment.

    A player's games never end at the same moment, so a standing's `achieved_at` names its game.
    """
    wins = Game.objects.filter(_RANKED_WIN, ended_at__in=set(moments))
    found = wins.values_list("player", "draw", "ended_at", "id")
    return {(player, draw, ended_at): game for player, draw, ended_at, game in found}


def record_leaderboards(player: Player, totals: PlayerTotals) -> list[Leaderboard]:
    """The all-time leaderboards on which the player may hold a personal record."""
    return [
        Leaderboard(metric, mode.draw, passes=mode.passes or None, world=player.application_id)
        for mode, row in totals.items()
        if row.won and mode != ALL_MODES
        for metric in RECORD_METRICS
    ]


def records_of(
    player: Player, leaderboards: list[Leaderboard], rows: dict[Leaderboard, Row]
) -> dict[tuple[Mode, Metric], Record]:
    """The records in each mode, and the best of them under `ALL_MODES`, from the player's rows."""
    if is_listed(player):
        results = {each: rows[each].result for each in leaderboards if each in rows}
    else:
        results = _from_games(player, leaderboards)
    games = wins_at(result.achieved_at for result in results.values())
    records: dict[tuple[Mode, Metric], Record] = {}
    for each in sorted(results, key=results.__getitem__):
        # The game is missing while a recount has yet to catch up with a ruling on it.
        if game := games.get((player.id, each.draw, results[each].achieved_at)):
            for mode in (Mode.of(each.draw, each.passes), ALL_MODES):
                record = Record(each.metric.value_of(results[each]), game)
                records.setdefault((mode, each.metric), record)
    return records


def _from_games(player: Player, leaderboards: list[Leaderboard]) -> Results:
    """The slower way, for a banned player, who has no standings."""
    results = {}
    for each in leaderboards:
        condition, order = RECORD_METRICS[each.metric]
        wins = ended_games(player.id).filter(_RANKED_WIN, draw=each.draw, passes=each.passes)
        best = wins.filter(condition).order_by(order, "ended_at")
        for value, ended_at in best.values_list(order.lstrip("-"), "ended_at")[:1]:
            results[each] = each.metric.formula.add(None, value, ended_at)
    return results
