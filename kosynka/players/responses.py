from typing import Any

from drf_spectacular.utils import OpenApiExample, extend_schema_serializer
from rest_framework import serializers

from kosynka.http.times import rfc3339
from kosynka.players.models import Player

PLAYER_EXAMPLE = {
    "id": "6f1c1d0a-8a43-4b5e-9a57-0d6c1f4f7e21",
    "username": "guest-k7m2xq9d",
    "guest": True,
    "joined_at": "2026-12-24T10:00:00.000Z",
}


@extend_schema_serializer(examples=[OpenApiExample("A guest", PLAYER_EXAMPLE)])
class PlayerSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    username = serializers.CharField()
    guest = serializers.BooleanField()
    joined_at = serializers.DateTimeField()


@extend_schema_serializer(
    examples=[OpenApiExample("Signed in", {"token": "ksk_…", "player": PLAYER_EXAMPLE})]
)
class SignedInSerializer(serializers.Serializer[Any]):
    token = serializers.CharField(help_text="Shown once. Send it as `Authorization: Bearer …`.")
    player = PlayerSerializer()


def player_json(player: Player) -> dict[str, Any]:
    return {
        "id": str(player.id),
        "username": player.username,
        "guest": player.is_guest,
        "joined_at": rfc3339(player.joined_at),
    }


def signed_in_json(player: Player, token: str) -> dict[str, Any]:
    return {"token": token, "player": player_json(player)}
