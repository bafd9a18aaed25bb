"""What the routes of a dealt game accept."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal
from uuid import UUID

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from games.api.messages import fault_messages
from games.models import Kind, ScoringChoice, Status
from games.pictures.png import DEFAULT_WIDTH, WIDTHS
from games.rules import (
    DRAWS,
    PASSES,
    Card,
    Gesture,
    Pile,
    UnreadableError,
)
from games.rules.typed import read_move
from kosynka.http.paging import PageQuery
from kosynka.http.requests import CountField, OneOfField, StrictSchema, StrictSerializer, UuidField

MOST_MOVES = 1000
_LONGEST_AGO_MS = 10**12  # about 30 years, since a tab may be reopened after any time
# DRF's Russian for these messages is incomplete.
LIST_MESSAGES: dict[str, Any] = {
    "not_a_list": gettext_lazy("Must be a list."),
    "max_length": gettext_lazy("The list is too long: {max_length} at most."),
}


@extend_schema_field(str)
class ParsedField(serializers.Field[Any, Any, Any, Any]):
    """Text that a parser from `games.rules` reads."""

    def __init__(self, parse: Callable[[str], Any], help_text: str, required: bool = False) -> None:
        super().__init__(required=required, help_text=help_text)
        self.parse = parse

    def to_internal_value(self, data: Any) -> Any:
        if not isinstance(data, str):
            raise serializers.ValidationError(_("Must be a string."))
        try:
            return self.parse(data)
        except UnreadableError as error:
            raise serializers.ValidationError(fault_messages(error)) from None


class VersionRequest(StrictSerializer):
    version = CountField(
        required=False,
        help_text="If this is not the game's version, nothing happens, and the answer is 409.",
    )

    @dataclass(kw_only=True)
    class Input:
        version: int | None = None


class ActionRequest(VersionRequest):
    request_id = UuidField(
        required=False,
        help_text="An idempotency key: a repeat changes nothing, and answers `repeated: true`.",
    )

    @dataclass(kw_only=True)
    class Input(VersionRequest.Input):
        request_id: UUID | None = None


class GestureSerializer(StrictSerializer):
    """As many of `from`, `card` and `to` as identify the move. Without `to`, it is a tap."""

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
    """`text`, or enough of `from`, `card` and `to` to identify the move. No `to` means a tap."""

    @dataclass(kw_only=True)
    class Input(ActionRequest.Input):
        move: Gesture

    def get_fields(self) -> dict[str, Any]:
        text = ParsedField(read_move, "A move as people type it: `draw`, `7h 4`, `д♥ на 4`.")
        return super().get_fields() | {"text": text} | ActionRequest().get_fields()

    def validate(self, attrs: dict[str, Any]) -> Any:
        typed = attrs.pop("text", None)
        parts = {name: attrs.pop(name, None) for name in ("from", "card", "to")}
        if typed and any(part is not None for part in parts.values()):
            message = _("Send either “text” or “from”, “card” and “to”, not both.")
            raise serializers.ValidationError({"text": [message]})
        return attrs | {"move": typed or super().validate(parts)}


class MovesRequest(ActionRequest):
    moves = serializers.ListSerializer[Any](
        child=GestureSerializer(), max_length=MOST_MOVES, error_messages=LIST_MESSAGES
    )

    @dataclass(kw_only=True)
    class Input(ActionRequest.Input):
        moves: list[Gesture]


class MovesSchema(StrictSchema):  # type: ignore[no-untyped-call]
    """drf-spectacular leaves out a list serializer's `max_length`."""

    target_class = MovesRequest
    priority = 1

    def map_serializer(self, auto_schema: Any, direction: Any) -> dict[str, Any]:
        schema = super().map_serializer(auto_schema, direction)
        schema["properties"]["moves"]["maxItems"] = MOST_MOVES
        return schema


class UndoRequest(ActionRequest):
    to_move = CountField(required=False, help_text="The move count to go back to; 0 restarts.")

    @dataclass(kw_only=True)
    class Input(ActionRequest.Input):
        to_move: int | None = None


class AnalysisRequest(VersionRequest):
    to_move = CountField(required=False, help_text="Ask about the position after this many moves.")

    @dataclass(kw_only=True)
    class Input(VersionRequest.Input):
        to_move: int | None = None


class CollectRequest(ActionRequest):
    mode = OneOfField(
        ["finish", "safe"],
        default="finish",
        help_text="`finish` wins the game; `safe` sends up the cards that nothing needs.",
    )

    @dataclass(kw_only=True)
    class Input(ActionRequest.Input):
        mode: Literal["finish", "safe"]


class HintRequest(ActionRequest):
    solver = serializers.BooleanField(
        default=False,
        help_text="Hint a move of a winning line, if one is found. Unranks as `analysis/` does.",
    )

    @dataclass(kw_only=True)
    class Input(ActionRequest.Input):
        solver: bool


class PauseRequest(StrictSerializer):
    ago_ms = serializers.IntegerField(
        min_value=0,
        max_value=_LONGEST_AGO_MS,
        default=0,
        help_text="For a pause that could not be sent in time: the clock stops this long ago, "
        "but never before the game's last request.",
    )

    @dataclass(kw_only=True)
    class Input:
        ago_ms: int


class DailyQuery(StrictSerializer):
    draw = OneOfField(DRAWS, default=1)

    @dataclass(kw_only=True)
    class Input:
        draw: int


class GamesQuery(PageQuery):
    status = OneOfField(Status.values, required=False)
    draw = OneOfField(DRAWS, required=False)
    passes = OneOfField(PASSES, required=False)
    scoring = OneOfField(ScoringChoice.values, required=False)
    kind = OneOfField(Kind.values, required=False)
    ranked = serializers.BooleanField(
        required=False, error_messages={"invalid": gettext_lazy("Must be true or false.")}
    )
    order = OneOfField(
        ["newest", "time", "moves"],
        default="newest",
        help_text="`time` and `moves` list wins, best first.",
    )

    @dataclass(kw_only=True)
    class Input(PageQuery.Input):
        order: str
        status: str | None = None
        draw: int | None = None
        passes: int | None = None
        scoring: str | None = None
        kind: str | None = None
        ranked: bool | None = None


class PictureQuery(StrictSerializer):
    width = CountField(
        min_value=WIDTHS[0], max_value=WIDTHS[-1], default=DEFAULT_WIDTH, help_text="In pixels."
    )

    @dataclass(kw_only=True)
    class Input:
        width: int


class LogQuery(PageQuery):
    limit = CountField(min_value=1, max_value=1000, default=20, help_text="Rows on a page.")
