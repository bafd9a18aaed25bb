"""`me/export/`: everything stored about a player. Other apps register their own sections."""

import json
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from typing import Any

from django.http import StreamingHttpResponse
from django.utils import timezone
from rest_framework import serializers

from kosynka.http.limits import counters
from kosynka.http.limits.concurrency import expensive
from kosynka.http.limits.rates import Limit
from kosynka.http.responses import WatchedStream, rfc3339
from kosynka.players.callers import Caller
from kosynka.players.models import Player
from kosynka.players.registry import ExportSection, player_data
from kosynka.players.responses import PlayerSerializer, own_player_json


class ExportedTokenSerializer(serializers.Serializer[Any]):
    created_at = serializers.DateTimeField()
    expires_at = serializers.DateTimeField(allow_null=True)


class FormerNameSerializer(serializers.Serializer[Any]):
    username = serializers.CharField()
    changed_at = serializers.DateTimeField()


class AccountExportSerializer(serializers.Serializer[Any]):
    exported_at = serializers.DateTimeField()
    player = PlayerSerializer()
    tokens = ExportedTokenSerializer(many=True)
    former_names = FormerNameSerializer(many=True)
    groups = serializers.ListField(child=serializers.CharField())


class ExportSerializer(serializers.Serializer[Any]):
    def get_fields(self) -> dict[str, Any]:
        return {
            name: field
            for each in _sections()
            for name, field in each.schema().get_fields().items()
        }


def export_response(player: Player, caller: Caller) -> StreamingHttpResponse:
    with ExitStack() as stack:
        # Each player has a queue of their own, because a slow reader can hold it for a long time.
        stack.enter_context(expensive(("export", player.pk)))
        counters.spend(Limit.EXPORTS, player.pk)
        fields = {"player": own_player_json(player, caller)}
        for section in _sections():
            fields.update(section.write(player))
        held = stack.pop_all()
    return StreamingHttpResponse(
        WatchedStream(_pieces(fields), lambda cause: held.close()),
        content_type="application/json",
        headers={"Content-Disposition": 'attachment; filename="kosynka-export.json"'},
    )


def _sections() -> list[ExportSection]:
    others = [data.export for data in reversed(player_data()) if data.export]
    return [ExportSection(AccountExportSerializer, _account), *others]


def _pieces(fields: Mapping[str, Any]) -> Iterator[str]:
    """The JSON document in pieces, since years of logs may not fit in memory."""
    for at, (name, value) in enumerate(fields.items()):
        yield f'{", " if at else "{"}"{name}": '
        if isinstance(value, Iterator):
            yield "["
            for index, item in enumerate(value):
                yield (", " if index else "") + json.dumps(item, ensure_ascii=False)
            yield "]"
        else:
            yield json.dumps(value, ensure_ascii=False)
    yield "}"


def _account(player: Player) -> dict[str, Any]:
    return {
        "exported_at": rfc3339(timezone.now()),
        "tokens": [
            {"created_at": rfc3339(token.created_at), "expires_at": rfc3339(token.expires_at)}
            for token in player.tokens.order_by("created_at")
        ],
        "former_names": [
            {"username": former.name, "changed_at": rfc3339(former.changed_at)}
            for former in player.former_names.all()
        ],
        "groups": list(player.memberships.order_by("group").values_list("group", flat=True)),
    }
