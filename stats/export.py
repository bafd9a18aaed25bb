"""The statistics' part of a player's export."""

from typing import Any

from rest_framework import serializers

from games.rules import DRAWS
from kosynka.http.times import rfc3339
from kosynka.players.export import Section
from kosynka.players.models import Player
from stats.api.figures import StatisticsSerializer, statistics_json
from stats.leaderboards import Leaderboard, Metric, Period
from stats.models import Standing


class ExportedStandingSerializer(serializers.Serializer[Any]):
    metric = serializers.ChoiceField(Metric.values)
    draw = serializers.ChoiceField(DRAWS)
    period = serializers.ChoiceField(Period.values)
    date = serializers.DateField(allow_null=True, help_text="The period's first day.")
    clean = serializers.BooleanField()
    value = serializers.IntegerField()
    achieved_at = serializers.DateTimeField()


class StatisticsExportSerializer(serializers.Serializer[Any]):
    stats = StatisticsSerializer()
    standings = ExportedStandingSerializer(many=True)


def export_statistics(player: Player) -> dict[str, Any]:
    return {
        "stats": statistics_json(player),
        "standings": [_standing_json(row) for row in player.standings.order_by("board").iterator()],
    }


def _standing_json(standing: Standing) -> dict[str, Any]:
    board = Leaderboard.from_key(standing.board)
    return {
        "metric": board.metric.value,
        "draw": board.draw,
        "period": board.period.value,
        "date": board.start and board.start.isoformat(),
        "clean": board.clean,
        "value": board.value_of(standing.score),
        "achieved_at": rfc3339(standing.achieved_at),
    }


SECTION = Section(StatisticsExportSerializer, export_statistics)
