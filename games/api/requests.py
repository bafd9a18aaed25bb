"""What the games' routes accept."""

from collections.abc import Callable
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from games.api.messages import fault_messages
from games.models import Difficulty, Kind, ScoringChoice, Status
from games.pictures.png import DEFAULT_WIDTH, WIDTHS
from games.rules import (
    DRAWS,
    PASSES,
    Card,
    Gesture,
    Pile,
    Rules,
    Scoring,
    UnreadableError,
    parse_deck,
)
from games.rules.typed import read_move
from kosynka.http.paging import PageQuery
from kosynka.http.requests import CountField, OneOfField, StrictSchema, StrictSerializer, UuidField

MOST_MOVES = 1000
# DRF's own are not wholly translated.
LIST_MESSAGES: dict[str, Any] = {
    "not_a_list": gettext_lazy("Must be a list."),
    "max_length": gettext_lazy("The list is too long: {max_length} at most."),
}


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

    default_error_messages = {
        "invalid": gettext_lazy('A move is an object, such as {{"from": "stock"}}.')
    }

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
    """`text`, or any part of `from`, `card` and `to` that is enough. Without `to`, it is a tap."""

    def get_fields(self) -> dict[str, Any]:
        text = ParsedField(read_move, "A move as people type it: `draw`, `7h 4`, `д♥ на 4`.")
        return super().get_fields() | {"text": text, "version": _version()}

    def validate(self, attrs: dict[str, Any]) -> Any:
        version, typed = attrs.pop("version", None), attrs.pop("text", None)
        if typed and any(part is not None for part in attrs.values()):
            message = _("Send either “text” or “from”, “card” and “to”, not both.")
            raise serializers.ValidationError({"text": [message]})
        return {"move": typed or super().validate(attrs), "version": version}


class MovesRequest(VersionRequest):
    moves = serializers.ListSerializer[Any](
        child=GestureSerializer(), max_length=MOST_MOVES, error_messages=LIST_MESSAGES
    )


class MovesSchema(StrictSchema):
    """Also a list of `Move`s, so that a typed client passes a solution as it stands."""

    target_class = MovesRequest
    priority = 1

    def map_serializer(self, auto_schema: Any, direction: Any) -> dict[str, Any]:
        schema = super().map_serializer(auto_schema, direction)
        gestures = schema["properties"]["moves"] | {"maxItems": MOST_MOVES}
        solution = gestures | {"items": {"$ref": "#/components/schemas/Move"}}
        schema["properties"]["moves"] = {"anyOf": [gestures, solution]}
        return schema


class UndoRequest(VersionRequest):
    to_move = CountField(
        required=False, allow_null=True, help_text="The move count to go back to; 0 restarts."
    )


class AnalysisRequest(VersionRequest):
    to_move = CountField(
        required=False, allow_null=True, help_text="Ask about the position after this many moves."
    )


class CollectRequest(VersionRequest):
    mode = OneOfField(
        ["finish", "safe"],
        default="finish",
        help_text="`finish` wins the game; `safe` sends up the cards that nothing needs.",
    )


class RulesRequest(StrictSerializer):
    """The fields that a game and a contest share."""

    draw = OneOfField(DRAWS, required=False, help_text="How many cards a draw turns; 1 by default.")
    passes = OneOfField(
        PASSES, required=False, allow_null=True, help_text="Passes through the stock; null: any."
    )
    scoring = OneOfField(
        ScoringChoice.values,
        required=False,
        allow_null=True,
        help_text="`none` by default. `vegas` sets `passes` itself.",
    )
    difficulty = OneOfField(
        Difficulty.values,
        required=False,
        allow_null=True,
        help_text="Implies `winnable`, and needs unlimited passes.",
    )

    @staticmethod
    def pop_rules(attrs: dict[str, Any]) -> Rules:
        draw, passes = attrs.pop("draw", 1), attrs.pop("passes", None)
        scoring = Scoring(attrs.pop("scoring", None) or Scoring.NONE)
        own_passes = Rules(draw, None, scoring).passes
        if own_passes and passes not in (None, own_passes):
            message = _("Vegas sets this itself: 1 with draw one, and 3 with draw three.")
            raise serializers.ValidationError({"passes": [message]})
        if attrs.get("difficulty") and (passes or own_passes):
            message = _("Only deals with unlimited passes have a difficulty.")
            raise serializers.ValidationError({"difficulty": [message]})
        return Rules(draw, passes, scoring)

    @staticmethod
    def implied_kind(attrs: dict[str, Any]) -> str | None:
        kind = attrs.get("kind")
        for field, implied in (("deck", Kind.CUSTOM), ("difficulty", Kind.WINNABLE)):
            if attrs.get(field):
                if kind not in (None, implied):
                    message = _("“%(field)s” goes only with the kind “%(kind)s”.")
                    raise serializers.ValidationError(
                        {field: [message % {"field": field, "kind": implied}]}
                    )
                kind = implied
        return kind


class DealRequest(RulesRequest):
    """All is optional: `{}` deals a random game, drawn by one, with no limit and no score."""

    kind = OneOfField(
        Kind.values,
        required=False,
        allow_null=True,
        help_text="`random`, unless another is implied.",
    )
    deck = ParsedField(
        parse_deck, "52 cards in dealing order, or another program's deal. Implies `custom`."
    )
    ranked = serializers.BooleanField(
        required=False, allow_null=True, help_text="False deals a game for practice, or for a bot."
    )
    id = UuidField(
        required=False, allow_null=True, help_text="Made by the client, so a retry deals once."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        kind = self.implied_kind(attrs) or Kind.RANDOM
        if kind == Kind.CUSTOM and not attrs.get("deck"):
            raise serializers.ValidationError({"deck": [_("A custom deal needs a deck.")]})
        options = [name for name in ("passes", "scoring") if attrs.get(name) not in (None, "none")]
        if kind == Kind.DAILY and options:
            message = _("The daily deal has no pass limit and no score.")
            raise serializers.ValidationError({name: [message] for name in options})
        rules, game_id = self.pop_rules(attrs), attrs.pop("id", None)
        practice = attrs.pop("ranked", None) is False
        return attrs | {"rules": rules, "kind": kind, "game_id": game_id, "practice": practice}


class DailyQuery(StrictSerializer):
    draw = OneOfField(DRAWS, default=1)


class GamesQuery(PageQuery):
    status = OneOfField(Status.values, required=False)
    draw = OneOfField(DRAWS, required=False)
    passes = OneOfField(PASSES, required=False)
    scoring = OneOfField(ScoringChoice.values, required=False)
    kind = OneOfField(Kind.values, required=False)
    order = OneOfField(
        ["newest", "time", "moves"],
        default="newest",
        help_text="`time` and `moves` list wins, best first.",
    )


class PictureQuery(StrictSerializer):
    width = CountField(
        min_value=WIDTHS[0], max_value=WIDTHS[-1], default=DEFAULT_WIDTH, help_text="In pixels."
    )


class LogQuery(PageQuery):
    limit = CountField(min_value=1, max_value=1000, default=20, help_text="Rows on a page.")
