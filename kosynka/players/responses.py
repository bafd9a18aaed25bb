from typing import Any

from drf_spectacular.utils import OpenApiExample, extend_schema_serializer
from rest_framework import serializers

from kosynka.http.responses import rfc3339
from kosynka.players.callers import Caller
from kosynka.players.models import Player

# The fields that `player_json` reads, for queries that load only part of a row.
PLAYER_JSON_FIELDS = (
    "id",
    "application_id",
    "external_id",
    "username",
    "display_name",
    "is_guest",
    "banned_by_application",
    "joined_at",
    "judged_games",
    "foresight_odds",
)
PLAYER_EXAMPLE = {
    "id": "6f1c1d0a-8a43-4b5e-9a57-0d6c1f4f7e21",
    "username": "guest-k7m2xq9d",
    "display_name": "guest-k7m2xq9d",
    "guest": True,
    "joined_at": "2026-12-24T10:00:00.000Z",
}


class ForesightSerializer(serializers.Serializer[Any]):
    """The evidence that a player knew face-down cards."""

    games = serializers.IntegerField(help_text="How many of their games have been judged.")
    odds = serializers.FloatField(
        help_text="Someone who saw no hidden card gets such evidence at most once in `odds`."
    )


@extend_schema_serializer(examples=[OpenApiExample("A guest", PLAYER_EXAMPLE)])
class PlayerSerializer(serializers.Serializer[Any]):
    """A guest, an account, or an application's player."""

    id = serializers.UUIDField()
    username = serializers.CharField()
    display_name = serializers.CharField(help_text="The name to show. It need not be unique.")
    external_id = serializers.CharField(required=False, help_text="Only for the application's key.")
    banned = serializers.BooleanField(
        required=False, help_text="The application's own ban. Only for its key."
    )
    foresight = ForesightSerializer(
        required=False, allow_null=True, help_text="Only for the key. Null until a game is judged."
    )
    guest = serializers.BooleanField()
    joined_at = serializers.DateTimeField()
    application = serializers.UUIDField(
        required=False, help_text="Only from `me/`, for the token of an application's player."
    )
    email = serializers.CharField(
        required=False, help_text="Only for the player themselves, once they have confirmed it."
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
        **_key_only_fields(player, caller),
        "guest": player.is_guest,
        "joined_at": rfc3339(player.joined_at),
    }


def own_player_json(player: Player, caller: Caller | None = None) -> dict[str, Any]:
    """The player as they see themselves. No other answer may hold their email address."""
    return player_json(player, caller) | ({"email": player.email} if player.email else {})


def _key_only_fields(player: Player, caller: Caller | None) -> dict[str, Any]:
    """The fields that only the key of the player's application may see."""
    if caller and caller.has_key and caller.world == player.application_id:
        foresight = {"games": player.judged_games, "odds": player.foresight_odds}
        return {
            "external_id": player.external_id,
            "banned": player.banned_by_application,
            "foresight": foresight if player.judged_games else None,
        }
    return {}


def signed_in_json(player: Player, token: str) -> dict[str, Any]:
    return {"token": token, "player": own_player_json(player)}
