"""A leaderboard as CSV."""

from django.http import StreamingHttpResponse

from kosynka.panel.spreadsheets import csv_response
from stats import ranking
from stats.leaderboards import Leaderboard, Metric

_VALUE_COLUMNS = {Metric.WINS: "wins", Metric.TIME: "time_ms", Metric.MOVES: "moves"}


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
