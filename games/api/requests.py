"""What the games' routes accept."""

from collections.abc import Callable
from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from games.api.messages import fault_messages
from games.models import Difficulty, Kind, Status
from games.rules import DRAWS, Card, Gesture, Pile, UnreadableError, parse_deck
from kosynka.http.paging import PageQuery
from kosynka.http.requests import CountField, OneOfField, StrictSerializer, UuidField

MOST_MOVES = 1000


@extend_schema_field(str)
class ParsedField(serializers.Field[Any, Any, Any, Any]):
    """Optional text that the rules read."""

    def __init__(self, parse: Callable[[str], Any], help_text: str) -> None:
        super().__init__(required=False, allow_null=True, help_text=help_text)
        self.parse = parse

    def to_internal_value(self, data: Any) -> Any:
        if not isinstance(data, str):
            raise serializers.ValidationError(_("Must be a string."))
        try:
            return self.parse(data)
        except UnreadableError as error:
            raise serializers.ValidationError(fault_messages(error)) from None


def _version() -> CountField:
    return CountField(
        required=False,
        allow_null=True,
        help_text="If this is not the game's version, nothing happens: so a retry is safe.",
    )


class VersionRequest(StrictSerializer):
    version = _version()


class GestureSerializer(StrictSerializer):
    """Any part of `from`, `card` and `to` that is enough. Without `to`, it is a tap."""

    def get_fields(self) -> dict[str, Any]:
        return {
            "from": ParsedField(
                Pile.parse, "`stock`, `waste`, `t1` to `t7`, `fC`, `fD`, `fH` or `fS`."
            ),
            "card": ParsedField(Card.parse, "The card that moves with those on it, such as `7H`."),
            "to": ParsedField(Pile.parse, "A pile, or `f` for the card's own foundation."),
        }

    def validate(self, attrs: dict[str, Any]) -> Any:
        try:
            return Gesture(attrs.get("from"), attrs.get("card"), attrs.get("to"))
        except UnreadableError as error:
            raise serializers.ValidationError({"card": fault_messages(error)}) from None


class MoveRequest(GestureSerializer):
    """Any part of `from`, `card` and `to` that is enough. Without `to`, it is a tap."""

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | {"version": _version()}

    def validate(self, attrs: dict[str, Any]) -> Any:
        return {"move": super().validate(attrs), "version": attrs.get("version")}


class MovesRequest(VersionRequest):
    moves = GestureSerializer(many=True, max_length=MOST_MOVES)  # type: ignore[call-arg]


class UndoRequest(VersionRequest):
    to_move = CountField(
        required=False, allow_null=True, help_text="The move count to go back to; 0 restarts."
    )


class CollectRequest(VersionRequest):
    mode = OneOfField(
        ["finish", "safe"],
        default="finish",
        help_text="`finish` wins the game; `safe` sends up the cards that nothing needs.",
    )


class DealRequest(StrictSerializer):
    draw = OneOfField(DRAWS, default=1, help_text="How many cards a draw turns.")
    kind = OneOfField(
        Kind.values,
        required=False,
        allow_null=True,
        help_text="`random`, unless another is implied.",
    )
    difficulty = OneOfField(
        Difficulty.values, required=False, allow_null=True, help_text="Implies `winnable`."
    )
    deck = ParsedField(parse_deck, "52 cards in dealing order. Implies `custom`.")
    id = UuidField(
        required=False, allow_null=True, help_text="Made by the client, so a retry deals once."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        kind = attrs.get("kind")
        for field, implied in (("deck", Kind.CUSTOM), ("difficulty", Kind.WINNABLE)):
            if attrs.get(field):
                if kind not in (None, implied):
                    message = _("“%(field)s” goes only with the kind “%(kind)s”.")
                    raise serializers.ValidationError(
                        {field: [message % {"field": field, "kind": implied}]}
                    )
                kind = implied
        if kind == Kind.CUSTOM and not attrs.get("deck"):
            raise serializers.ValidationError({"deck": [_("A custom deal needs a deck.")]})
        game_id = attrs.pop("id", None)
        return attrs | {"kind": kind or Kind.RANDOM, "game_id": game_id}


class DailyQuery(StrictSerializer):
    draw = OneOfField(DRAWS, default=1)


class GamesQuery(PageQuery):
    status = OneOfField(Status.values, required=False)
    draw = OneOfField(DRAWS, required=False)
    kind = OneOfField(Kind.values, required=False)
    order = OneOfField(
        ["newest", "time", "moves"],
        default="newest",
        help_text="`time` and `moves` list wins, best first.",
    )


class LogQuery(PageQuery):
    limit = CountField(min_value=1, max_value=1000, default=20, help_text="Rows on a page.")
