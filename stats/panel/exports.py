"""The columns of the two CSV files. Neither holds a card."""

from typing import Any

from django.db.models import Case, F, QuerySet, Value, When
from django.http import StreamingHttpResponse
from django.utils import timezone

from games.models import Game, Unranked
from stats import ranking
from stats.leaderboards import Leaderboard, Metric
from stats.panel.spreadsheets import csv_response

_GAME_COLUMNS = (
    *("id", "player_id", "username", "status", "draw", "kind", "moves", "undos", "hints"),
    *("elapsed_ms", "pauses", "plausible", "unranked_reason"),
    *("created_at", "started_at", "ended_at"),
)
_VALUE_COLUMNS = {Metric.WINS: "wins", Metric.TIME: "time_ms", Metric.MOVES: "moves"}


def games_csv(games: QuerySet[Game]) -> StreamingHttpResponse:
    reason = Case(When(disqualified=True, then=Value(Unranked.DISQUALIFIED)), default=F("forfeit"))
    derived: dict[str, Any] = {"username": F("player__username"), "unranked_reason": reason}
    rows = games.values_list(*(derived.get(name, name) for name in _GAME_COLUMNS)).iterator()
    return csv_response(f"games-{timezone.now().date()}", _GAME_COLUMNS, rows)


def standings_csv(board: Leaderboard) -> StreamingHttpResponse:
    parts = board.metric, f"draw{board.draw}", board.period, board.start, board.clean and "clean"
    return csv_response(
        "-".join(str(part) for part in parts if part),
        ("rank", "player_id", "username", "guest", _VALUE_COLUMNS[board.metric], "achieved_at"),
        (
            (rank, player.id, player.username, player.is_guest, value, achieved_at)
            for rank, player, value, achieved_at in ranking.rows(board)
        ),
    )
