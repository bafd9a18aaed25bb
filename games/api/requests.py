"""What the games' routes accept."""

import datetime
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal
from uuid import UUID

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
    Cards,
    Gesture,
    NamedDeal,
    Pile,
    Rules,
    Scoring,
    UnreadableError,
    parse_deal,
)
from games.rules.typed import read_move
from kosynka.http.paging import PageQuery
from kosynka.http.requests import (
    CountField,
    DateField,
    OneOfField,
    StrictSchema,
    StrictSerializer,
    UuidField,
)

MOST_MOVES = 1000
_LONGEST_AGO_MS = 10**12  # about 30 years, since a tab may be reopened after any time
# DRF's Russian for these messages is incomplete.
LIST_MESSAGES: dict[str, Any] = {
    "not_a_list": gettext_lazy("Must be a list."),
    "max_length": gettext_lazy("The list is too long: {max_length} at most."),
}
_PLAIN_RULES: dict[str, Any] = {"passes": None, "scoring": "none"}
_RATED_GAME_FIELDS = {
    **_PLAIN_RULES,
    **dict.fromkeys(("difficulty", "deck", "date")),
    "kind": Kind.RANDOM,
    "ranked": True,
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


class RulesRequest(StrictSerializer):
    """The fields that a game and a contest share."""

    draw = OneOfField(DRAWS, required=False, help_text="How many cards a draw turns; 1 by default.")
    passes = OneOfField(
        PASSES,
        required=False,
        allow_null=True,
        help_text="Passes through the stock; null: no limit.",
    )
    scoring = OneOfField(
        ScoringChoice.values,
        required=False,
        help_text="`none` by default. `vegas` sets `passes` itself.",
    )
    difficulty = OneOfField(
        Difficulty.values,
        required=False,
        help_text="Implies `winnable`, and needs unlimited passes.",
    )

    @staticmethod
    def pop_rules(attrs: dict[str, Any]) -> Rules:
        draw, passes = attrs.pop("draw", 1), attrs.pop("passes", None)
        scoring = Scoring(attrs.pop("scoring", Scoring.NONE))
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
    """Every field is optional: `{}` is a random deal, draw one, with no pass limit or score."""

    kind = OneOfField(Kind.values, required=False, help_text="`random`, unless another is implied.")
    deck = ParsedField(
        parse_deal,
        "52 cards in dealing order, or another program's deal. Implies `custom`. "
        "A draw or a pass limit that it names is the default.",
    )
    date = DateField(
        required=False,
        help_text="With `daily`: one of the last 366 days. A past day's game is not ranked.",
    )
    ranked = serializers.BooleanField(
        required=False, help_text="False deals a game for practice, or for a bot."
    )
    rated = serializers.BooleanField(
        default=False,
        help_text="A random deal that counts for skill, with no undo, hints or solver.",
    )
    id = UuidField(required=False, help_text="An idempotency key: a retry deals no new game.")

    @dataclass(kw_only=True)
    class Input:
        rules: Rules
        kind: str
        rated: bool
        difficulty: str | None = None
        deck: Cards | None = None
        number: str | None = None
        date: datetime.date | None = None
        ranked: bool | None = None
        id: UUID | None = None

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs["rated"]:
            message = _("A rated game is a ranked random deal, with no pass limit and no score.")
            _refuse_fields(attrs, _RATED_GAME_FIELDS, message)
        kind = self.implied_kind(attrs) or Kind.RANDOM
        if kind == Kind.CUSTOM and not attrs.get("deck"):
            raise serializers.ValidationError({"deck": [_("A custom deal needs a deck.")]})
        if kind == Kind.DAILY:
            _refuse_fields(attrs, _PLAIN_RULES, _("The daily deal has no pass limit and no score."))
        else:
            message = _("“%(field)s” goes only with the kind “%(kind)s”.")
            _refuse_fields(attrs, {"date": None}, message % {"field": "date", "kind": Kind.DAILY})
        if named := attrs.get("deck"):
            attrs |= {"deck": named.deck, "number": named.number}
            attrs.setdefault("draw", named.draw or 1)
            if attrs.get("scoring") != Scoring.VEGAS:  # which sets the passes itself
                attrs.setdefault("passes", named.passes)
        rules = self.pop_rules(attrs)
        return attrs | {"rules": rules, "kind": kind}


class DeckRequest(StrictSerializer):
    deck = ParsedField(parse_deal, "As in a request for a new game.", required=True)

    @dataclass(kw_only=True)
    class Input:
        deck: NamedDeal


def _refuse_fields(attrs: dict[str, Any], allowed: dict[str, Any], message: str) -> None:
    """Refuse each field named in `allowed` that was given any other value."""
    wrong = [name for name, value in allowed.items() if attrs.get(name) not in (None, value)]
    if wrong:
        raise serializers.ValidationError({name: [message] for name in wrong})
