"""What a win does to its player's rows on the leaderboards."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet

from games.models import Game, Kind, Status
from kosynka.players.models import Player
from stats.leaderboards import Leaderboard, Metric, Period
from stats.models import Standing
from stats.tally import TallyChange

_BATCH = 1000


class Mark(NamedTuple):
    score: int
    achieved_at: datetime


Marks = dict[tuple[UUID, int], Mark]  # by player and board key


def record_win(game: Game) -> None:
    """Put a game that has just ended on its boards. The caller holds the player's lock."""
    keys = [board.key for board in boards_of(game)]
    # A ban may have come between this request's token check and its lock.
    if not keys or Player.objects.filter(pk=game.player_id, is_banned=True).exists():
        return
    stored = read_marks(Standing.objects.filter(player_id=game.player_id, board__in=keys))
    marks = stored.copy()
    count_win(marks, game)
    write_marks(stored, marks)


def withdraw(player: Player) -> None:
    """Take the player off every board. The caller holds the player's lock."""
    write_marks(read_marks(Standing.objects.filter(player_id=player.id)), {})


def boards_of(game: Game) -> Iterator[Leaderboard]:
    """The boards on which a game counts: none, unless it is a ranked win."""
    if game.status != Status.WON or not game.is_ranked or game.ended_at is None:
        return
    metrics = [metric for metric in Metric if game.plausible or metric is not Metric.TIME]
    for period in Period:
        # A daily deal won after its day is unranked, so the day of the win is the deal's.
        if period is not Period.DAILY or game.kind == Kind.DAILY:
            start = period.start(game.ended_at.date())
            for clean in (False,) if game.undos or game.hints else (False, True):
                for metric in metrics:
                    yield Leaderboard(metric, game.draw, period, start, clean)


def count_win(marks: Marks, game: Game) -> None:
    """Add a game to its player's marks. The order in which games are added does not matter."""
    for board in boards_of(game):
        assert game.ended_at
        place = game.player_id, board.key
        if board.metric is Metric.WINS:
            score, last = marks.get(place, (0, game.ended_at))
            marks[place] = Mark(score - 1, max(last, game.ended_at))
        else:
            mark = Mark(
                game.elapsed_ms if board.metric is Metric.TIME else game.moves, game.ended_at
            )
            marks[place] = min(mark, marks.get(place, mark))


def read_marks(standings: QuerySet[Standing]) -> Marks:
    rows = standings.values_list("player_id", "board", "score", "achieved_at")
    return {(player, board): Mark(score, at) for player, board, score, at in rows}


def write_marks(stored: Marks, marks: Marks) -> None:
    """Turn the `stored` standings into `marks`, and move the tally to match."""
    changed = [
        Standing(player_id=player, board=board, score=mark.score, achieved_at=mark.achieved_at)
        for (player, board), mark in marks.items()
        if stored.get((player, board)) != mark
    ]
    Standing.objects.bulk_create(
        changed,
        batch_size=_BATCH,
        update_conflicts=True,
        unique_fields=["player", "board"],
        update_fields=["score", "achieved_at"],
    )
    _delete(stored.keys() - marks.keys())
    change = TallyChange()
    for players, scores in ((-1, stored), (1, marks)):
        for (_player, board), mark in scores.items():
            change.count(board, mark.score, players)
    change.apply()


def _delete(places: Iterable[tuple[UUID, int]]) -> None:
    boards: dict[UUID, list[int]] = {}
    for player, board in places:
        boards.setdefault(player, []).append(board)
    for player, keys in boards.items():
        for at in range(0, len(keys), _BATCH):
            Standing.objects.filter(player_id=player, board__in=keys[at : at + _BATCH]).delete()
