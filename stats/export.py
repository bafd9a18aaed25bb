"""The statistics' part of a player's export."""

from typing import Any

from rest_framework import serializers

from kosynka.players.models import Player
from stats.api.figures import StatisticsSerializer, statistics_json


class StatisticsExportSerializer(serializers.Serializer[Any]):
    stats = StatisticsSerializer()


def export_statistics(player: Player) -> dict[str, Any]:
    return {"stats": statistics_json(player)}
