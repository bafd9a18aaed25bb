"""`me/export/`: everything stored about a player, gathered from all the apps."""

import json
from collections.abc import Iterator
from typing import Any

from django.http import StreamingHttpResponse
from django.utils import timezone
from rest_framework import serializers
from rest_framework.request import Request

from games.api import responses
from games.api.schemas import BoardSerializer, GameSummarySerializer, LogEntrySerializer
from games.rules import visible
from kosynka.http.limits.rates import Limit
from kosynka.http.times import rfc3339
from kosynka.http.views import operation
from kosynka.players.models import Player
from kosynka.players.responses import PlayerSerializer, player_json
from kosynka.players.views import PlayerView
from stats.export import StatisticsExportSerializer, export_statistics


class ExportedGameSerializer(GameSummarySerializer):
    board = BoardSerializer()
    pauses = serializers.IntegerField()
    log = LogEntrySerializer(many=True)


class ExportedTokenSerializer(serializers.Serializer[Any]):
    created_at = serializers.DateTimeField()


class ExportSerializer(StatisticsExportSerializer):
    exported_at = serializers.DateTimeField()
    player = PlayerSerializer()
    tokens = ExportedTokenSerializer(many=True)
    games = ExportedGameSerializer(many=True)


class ExportView(PlayerView):
    @operation("export_me", "Export all my data", returns={200: ExportSerializer})
    def get(self, request: Request) -> StreamingHttpResponse:
        """Everything stored about the player, hidden cards excepted."""
        self.spend(Limit.EXPORTS)
        issued = self.player.tokens.order_by("created_at").values_list("created_at", flat=True)
        head = {
            "exported_at": rfc3339(timezone.now()),
            "player": player_json(self.player),
            "tokens": [{"created_at": rfc3339(moment)} for moment in issued],
            **export_statistics(self.player),
        }
        return StreamingHttpResponse(
            _document(head, self.player),
            content_type="application/json",
            headers={"Content-Disposition": 'attachment; filename="kosynka-export.json"'},
        )


def _document(head: dict[str, Any], player: Player) -> Iterator[str]:
    """`head` and then the games, one at a time: years of logs need not fit in memory."""
    yield json.dumps(head, ensure_ascii=False).removesuffix("}") + ', "games": ['
    now, separator = timezone.now(), ""
    for game_id in list(player.games.order_by("created_at").values_list("id", flat=True)):
        for game in player.games.select_related("deal").filter(id=game_id):
            exported = responses.summary_json(game, now) | {
                "board": visible(game.board),
                "pauses": game.pauses,
                "log": [responses.entry_json(entry) for entry in game.log.order_by("seq")],
            }
            yield separator + json.dumps(exported)
            separator = ", "
    yield "]}"
