"""Exporting, merging and erasing a player's games."""

from collections.abc import Iterator
from typing import Any

from rest_framework import serializers

from games.api import responses
from games.api.schemas import BoardSerializer, GameSummarySerializer, LogEntrySerializer
from games.clock import current_time
from games.models import Deal
from games.rules import visible
from games.services.deletion import delete_all_games
from games.services.ending import settle_games
from games.services.log import stored_entries
from games.services.merging import merge_games
from kosynka.ops.batches import delete_in_batches
from kosynka.players.models import Application, Player
from kosynka.players.registry import ExportSection, PlayerData

_DEALS_AT_ONCE = 500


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
            log = stored_entries(game, 0, game.log_length)
            yield responses.summary_json(game, now) | {
                "board": visible(game.board),
                "pauses": game.pauses,
                "log": [responses.entry_json(entry) for entry in log],
            }


def erase_player(player: Player) -> None:
    delete_all_games(player)


def erase_world(application: Application) -> None:
    """Its shared deals. The players have gone already, and their games with them."""
    delete_in_batches(Deal.objects.filter(application=application), _DEALS_AT_ONCE)


PLAYER_DATA = PlayerData(
    export=ExportSection(GamesExportSerializer, lambda player: {"games": _games(player)}),
    erase_player=erase_player,
    erase_world=erase_world,
    merge=merge_games,
    settle=settle_games,
)
