from typing import Any

from drf_spectacular.utils import OpenApiExample, extend_schema_serializer
from rest_framework import serializers

from kosynka.http.times import rfc3339
from kosynka.players.callers import Caller
from kosynka.players.models import Player

PLAYER_EXAMPLE = {
    "id": "6f1c1d0a-8a43-4b5e-9a57-0d6c1f4f7e21",
    "username": "guest-k7m2xq9d",
    "display_name": "guest-k7m2xq9d",
    "guest": True,
    "joined_at": "2026-12-24T10:00:00.000Z",
}


@extend_schema_serializer(examples=[OpenApiExample("A guest", PLAYER_EXAMPLE)])
class PlayerSerializer(serializers.Serializer[Any]):
    """A guest, an account, or an application's player."""

    id = serializers.UUIDField()
    username = serializers.CharField()
    display_name = serializers.CharField(help_text="What to show. Not unique in an application.")
    external_id = serializers.CharField(required=False, help_text="Only for the application's key.")
    banned = serializers.BooleanField(
        required=False, help_text="The application's own ban. Only for its key."
    )
    guest = serializers.BooleanField()
    joined_at = serializers.DateTimeField()
    application = serializers.UUIDField(
        required=False, help_text="Only from `me/`, for the token of an application's player."
    )


@extend_schema_serializer(
    examples=[OpenApiExample("Signed in", {"token": "ksk_…", "player": PLAYER_EXAMPLE})]
)
class SignedInSerializer(serializers.Serializer[Any]):
    token = serializers.CharField(help_text="Shown once. Send it as `Authorization: Bearer …`.")
    player = PlayerSerializer()


def player_json(player: Player, caller: Caller | None = None) -> dict[str, Any]:
    return {
        "id": str(player.id),
        "username": player.username,
        "display_name": str(player),
        **_private_fields(player, caller),
        "guest": player.is_guest,
        "joined_at": rfc3339(player.joined_at),
    }


def _private_fields(player: Player, caller: Caller | None) -> dict[str, Any]:
    """What only the key of the player's application is told."""
    if caller and caller.has_key and caller.world == player.application_id:
        return {"external_id": player.external_id, "banned": player.banned_by_application}
    return {}


def signed_in_json(player: Player, token: str) -> dict[str, Any]:
    return {"token": token, "player": player_json(player)}
