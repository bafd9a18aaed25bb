"""What the routes under `app/` accept and answer."""

from typing import Any

from drf_spectacular.utils import OpenApiExample, OpenApiParameter, extend_schema_serializer
from rest_framework import serializers

from kosynka.http.paging import page_schema
from kosynka.http.requests import CountField, DisplayTextField, StrictSerializer
from kosynka.players.applications.external_ids import PATTERN
from kosynka.players.responses import PLAYER_EXAMPLE, PlayerSerializer

_DAY = 24 * 3600


def _in_path(name: str, description: str) -> OpenApiParameter:
    return OpenApiParameter(
        name, str, OpenApiParameter.PATH, description=description, pattern=f"^{PATTERN}$"
    )


EXTERNAL_ID = _in_path("external_id", "Your own id for the player. Letter case matters.")
GROUP = _in_path("group", "Your own name for a chat, a class or a club. Letter case matters.")


class ExternalPlayerRequest(StrictSerializer):
    """What is left out stays as it is."""

    display_name = DisplayTextField(max_length=64, required=False, allow_null=True)
    banned = serializers.BooleanField(
        required=False, allow_null=True, help_text="Your own ban. It never lifts an operator's."
    )


class TokenRequest(StrictSerializer):
    expires_in = CountField(
        min_value=1,
        max_value=30 * _DAY,
        required=False,
        allow_null=True,
        help_text="Seconds. A day, by default.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        return {"seconds": attrs.get("expires_in") or _DAY}


class ApplicationSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    name = serializers.CharField()
    origins = serializers.ListField(
        child=serializers.CharField(), help_text="The sites that may frame `/embed/{id}/`."
    )


_EXAMPLE = PLAYER_EXAMPLE | {
    "username": "player-k7m2xq9d4hv8bn3c",
    "display_name": "Иван Петров",
    "external_id": "tg:1042",
    "banned": False,
    "guest": False,
}


@extend_schema_serializer(examples=[OpenApiExample("A player", _EXAMPLE)])
class ExternalPlayerSerializer(PlayerSerializer):
    """A player as their application sees them."""

    external_id = serializers.CharField()
    banned = serializers.BooleanField(help_text="The application's own ban.")
    application = None  # type: ignore[assignment]


class ExpiringTokenSerializer(serializers.Serializer[Any]):
    token = serializers.CharField(help_text="Shown once. It is for the player's browser.")
    expires_at = serializers.DateTimeField()


PLAYER_PAGE = page_schema("ExternalPlayerPage", ExternalPlayerSerializer)
