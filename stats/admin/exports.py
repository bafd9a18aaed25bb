"""A leaderboard as CSV."""

from django.http import StreamingHttpResponse

from kosynka.panel.spreadsheets import csv_response
from stats.leaderboards import Leaderboard
from stats.metrics import Metric
from stats.ranking import Ranking


def standings_csv(board: Leaderboard) -> StreamingHttpResponse:
    rules = f"draw{board.draw}", board.passes and f"passes{board.passes}"
    parts = board.metric, *rules, board.period, board.start, board.clean and "clean", board.world
    value = "time_ms" if board.metric is Metric.TIME else board.metric.value
    return csv_response(
        "-".join(str(part) for part in parts if part),
        ("rank", "player_id", "username", "guest", value, "achieved_at", "display_name"),
        (
            (rank, player.id, player.username, player.is_guest, value, at, player.display_name)
            for rank, player, value, at in Ranking(board).rows()
        ),
    )
