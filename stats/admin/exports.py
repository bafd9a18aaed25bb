"""A leaderboard as CSV."""

from django.http import StreamingHttpResponse

from kosynka.panel.spreadsheets import csv_response
from stats.leaderboards import Leaderboard
from stats.metrics import Metric
from stats.ranking import Ranking


def standings_csv(leaderboard: Leaderboard) -> StreamingHttpResponse:
    metric, draw, period, start, clean, passes, world = leaderboard
    rules = f"draw{draw}", passes and f"passes{passes}"
    parts = metric, *rules, period, start, clean and "clean", world
    value = "time_ms" if metric is Metric.TIME else metric.value
    return csv_response(
        "-".join(str(part) for part in parts if part),
        ("rank", "player_id", "username", "guest", value, "achieved_at", "display_name"),
        (
            (rank, player.id, player.username, player.is_guest, value, at, player.display_name)
            for rank, player, value, at in Ranking(leaderboard).rows()
        ),
    )
