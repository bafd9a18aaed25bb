"""The games' part of a player's export."""

from collections.abc import Iterator
from typing import Any

from rest_framework import serializers

from games.api import responses
from games.api.schemas import BoardSerializer, GameSummarySerializer, LogEntrySerializer
from games.rules import visible
from games.services.ending import settle_games
from games.services.timing import current_time
from kosynka.players.export import Section
from kosynka.players.models import Player


class ExportedGameSerializer(GameSummarySerializer):
    board = BoardSerializer()
    pauses = serializers.IntegerField()
    log = LogEntrySerializer(many=True)


class GamesExportSerializer(serializers.Serializer[Any]):
    games = ExportedGameSerializer(many=True)


def _games(player: Player) -> Iterator[dict[str, Any]]:
    settle_games(player)
    now = current_time()
    for game_id in list(player.games.order_by("created_at").values_list("id", flat=True)):
        for game in player.games.select_related("deal").filter(id=game_id):
            yield responses.summary_json(game, now) | {
                "board": visible(game.board),
                "pauses": game.pauses,
                "log": [responses.entry_json(entry) for entry in game.log.order_by("seq")],
            }


SECTION = Section(GamesExportSerializer, lambda player: {"games": _games(player)})
