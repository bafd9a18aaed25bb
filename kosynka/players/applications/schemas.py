"""What the routes under `app/` accept and answer."""

from dataclasses import dataclass
from typing import Any

from drf_spectacular.utils import OpenApiExample, OpenApiParameter, extend_schema_serializer
from rest_framework import serializers

from kosynka.http.paging import page_schema
from kosynka.http.requests import CountField, DisplayTextField, StrictSerializer
from kosynka.players.applications.groups import GroupField
from kosynka.players.applications.players import PATTERN
from kosynka.players.responses import PLAYER_EXAMPLE, PlayerSerializer

_DAY = 24 * 3600


def _in_path(name: str, description: str) -> OpenApiParameter:
    return OpenApiParameter(
        name, str, OpenApiParameter.PATH, description=description, pattern=f"^{PATTERN}$"
    )


EXTERNAL_ID = _in_path("external_id", "Your own id for the player. Letter case matters.")
GROUP = _in_path("group", "Your own name for a chat, a class or a club. Letter case matters.")


class ExternalPlayerRequest(StrictSerializer):
    """A field that is left out keeps its value."""

    display_name = DisplayTextField(max_length=64, required=False)
    banned = serializers.BooleanField(
        required=False, help_text="Your own ban. It never lifts an operator's."
    )

    @dataclass(kw_only=True)
    class Input:
        display_name: str | None = None
        banned: bool | None = None


class TokenRequest(StrictSerializer):
    expires_in = CountField(min_value=1, max_value=30 * _DAY, default=_DAY, help_text="Seconds.")

    @dataclass(kw_only=True)
    class Input:
        expires_in: int


class MergePlayersRequest(StrictSerializer):
    @dataclass(kw_only=True)
    class Input:
        from_id: str

    def get_fields(self) -> dict[str, Any]:
        # `from` is a Python keyword, so it cannot be a class attribute.
        return {"from": GroupField(source="from_id", help_text="The external id that goes.")}


class GroupRenameRequest(StrictSerializer):
    name = GroupField(help_text="The new name. If a group has it already, the two are joined.")

    @dataclass(kw_only=True)
    class Input:
        name: str


class GroupSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    players = serializers.IntegerField(help_text="How many players it has.")


class ApplicationSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    name = serializers.CharField()
    origins = serializers.ListField(
        child=serializers.CharField(), help_text="The sites that may frame `/embed/{id}/`."
    )
    time_zone = serializers.CharField(help_text="An IANA name. Days turn at midnight there.")


_EXAMPLE = PLAYER_EXAMPLE | {
    "username": "player-k7m2xq9d4hv8bn3c",
    "display_name": "Иван Петров",
    "external_id": "tg:1042",
    "banned": False,
    "foresight": None,
    "guest": False,
}


@extend_schema_serializer(examples=[OpenApiExample("A player", _EXAMPLE)])
class ExternalPlayerSerializer(PlayerSerializer):
    """A player as their application sees them."""

    external_id = serializers.CharField()
    banned = serializers.BooleanField(help_text="The application's own ban.")
    application = email = None  # type: ignore[assignment]


class ExpiringTokenSerializer(serializers.Serializer[Any]):
    token = serializers.CharField(help_text="Shown once. It is for the player's browser.")
    expires_at = serializers.DateTimeField()


GROUP_PAGE = page_schema("GroupPage", GroupSerializer)
PLAYER_PAGE = page_schema("ExternalPlayerPage", ExternalPlayerSerializer)
