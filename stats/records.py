"""Records: a player's best ranked wins by time, moves and score, and the games that set them."""

from collections.abc import Collection, Iterable
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.db.models import Q

from games.models import RANKED, Game, Status
from kosynka.players.models import Player
from stats.leaderboards import Leaderboard, ids_of
from stats.metrics import RECORD_METRICS, Metric
from stats.standings import Results, is_listed, read_standings
from stats.totals import ALL_MODES, Mode, ended_games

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


def records_of(player: Player, modes: Collection[Mode]) -> dict[tuple[Mode, Metric], Record]:
    """The player's records in each of these modes, and the best of them under `ALL_MODES`."""
    leaderboards = [
        Leaderboard(metric, draw, passes=passes or None, world=player.application_id)
        for draw, passes in modes
        for metric in RECORD_METRICS
    ]
    results = (_from_standings if is_listed(player) else _from_games)(player, leaderboards)
    games = wins_at(result.achieved_at for result in results.values())
    records: dict[tuple[Mode, Metric], Record] = {}
    for each in sorted(results, key=results.__getitem__):
        # The game is missing while a recount has yet to catch up with a ruling on it.
        if game := games.get((player.id, each.draw, results[each].achieved_at)):
            for mode in (Mode.of(each.draw, each.passes), ALL_MODES):
                record = Record(each.metric.value_of(results[each]), game)
                records.setdefault((mode, each.metric), record)
    return records


def _from_standings(player: Player, leaderboards: list[Leaderboard]) -> Results:
    ids = ids_of(leaderboards)
    stored = read_standings(player.id, ids.values())
    return {each: stored[key] for each, key in ids.items() if key in stored}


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
