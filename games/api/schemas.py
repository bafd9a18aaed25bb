"""Serializers that only describe responses.py's output in the OpenAPI document."""

from typing import Any

from drf_spectacular.extensions import OpenApiSerializerExtension
from drf_spectacular.utils import extend_schema_serializer
from rest_framework import serializers

from games.api import examples
from games.models import Action, Difficulty, Kind, ScoringChoice, Status, Unranked, UnrankedDetail
from games.rules import DRAWS, PASSES, Pile, Refusal
from games.rules.hints import HintReason
from games.solver.verdicts import Verdict
from kosynka.http.openapi import ProblemSerializer

Shape = serializers.Serializer[Any]


def _card(**options: Any) -> serializers.RegexField:
    return serializers.RegexField("^[A2-9TJQK][CDHS]$", **options)


def _cards(help_text: str = "Bottom to top.") -> serializers.ListField:
    return serializers.ListField(child=_card(), help_text=help_text)


def _verdict(help_text: str) -> serializers.ChoiceField:
    return serializers.ChoiceField([verdict.value for verdict in Verdict], help_text=help_text)


def _repeated() -> serializers.BooleanField:
    return serializers.BooleanField(help_text="The `request_id` had taken effect already.")


class BetweenPiles(Shape):
    def get_fields(self) -> dict[str, Any]:
        piles = [pile.value for pile in Pile if pile is not Pile.OWN_FOUNDATION]
        # Not class attributes, since `from` is a keyword.
        ends = {end: serializers.ChoiceField(piles) for end in ("from", "to")}
        return {**ends, **super().get_fields()}


class MoveSerializer(BetweenPiles):
    """A legal move, which `move/` accepts unchanged."""

    card = _card(allow_null=True, help_text="Null for a draw or a turn-over.")


class StepSerializer(BetweenPiles):
    """One thing that happened on the table."""

    cards = _cards("Bottom to top, as they lie face up.")
    turned_up = _card(allow_null=True)
    turned_down = _card(allow_null=True, help_text="The card that an undo covers again.")


class TimedStepSerializer(StepSerializer):
    """A step with the game's clock at that moment."""

    elapsed_ms = serializers.IntegerField()


class ColumnSerializer(Shape):
    down = serializers.IntegerField(help_text="How many cards are face down.")
    up = _cards()


class FoundationsSerializer(Shape):
    C = _cards()
    D = _cards()
    H = _cards()
    S = _cards()


class FoundationsSchema(OpenApiSerializerExtension):  # type: ignore[no-untyped-call]
    """A map, since openapi-python-client cannot parse an object with a property `D`."""

    target_class = FoundationsSerializer

    def map_serializer(self, auto_schema: Any, direction: Any) -> dict[str, Any]:
        suits, card = list(self.target.fields), {"$ref": "#/components/schemas/Card"}
        return {
            "type": "object",
            "description": "Each suit's cards, bottom to top.",
            "propertyNames": {"enum": suits},
            "required": suits,
            "additionalProperties": {
                "type": "array",
                "items": card,
            },
        }


class BoardSerializer(Shape):
    stock = serializers.IntegerField(help_text="How many cards are left to draw.")
    waste = _cards()
    foundations = FoundationsSerializer()
    tableau = ColumnSerializer(many=True, help_text="The seven columns, `t1` first.")


class DealSerializer(Shape):
    kind = serializers.ChoiceField(Kind.values)
    date = serializers.DateField(allow_null=True, help_text="A daily deal's day.")
    ends_at = serializers.DateTimeField(allow_null=True, help_text="When that day ends.")
    difficulty = serializers.ChoiceField(Difficulty.values, allow_null=True)
    deck = serializers.CharField(allow_null=True, help_text="Null while it would give cards away.")
    number = serializers.CharField(
        allow_null=True, help_text="Another program's deal number, such as `kpatience:24`."
    )


class DeckRulesSerializer(Shape):
    """What the deck's text says. A field is null where it says nothing."""

    draw = serializers.ChoiceField(DRAWS, allow_null=True)
    passes = serializers.ChoiceField(PASSES, allow_null=True)
    number = serializers.CharField(allow_null=True)


class ClockSerializer(Shape):
    elapsed_ms = serializers.IntegerField()
    running = serializers.BooleanField()
    plausible = serializers.BooleanField(help_text="If false, a win is not on `time` or `score`.")
    pauses = serializers.IntegerField(help_text="Too many (30 by default) make it implausible.")


class CanSerializer(Shape):
    undo = serializers.BooleanField()
    redo = serializers.BooleanField()
    collect = serializers.BooleanField()
    hint = serializers.BooleanField()


class GameContestSerializer(Shape):
    id = serializers.UUIDField()
    round = serializers.IntegerField(help_text="Counts from 1.")


class GameSummarySerializer(Shape):
    id = serializers.UUIDField()
    version = serializers.IntegerField(help_text="Rises with each change of the board or status.")
    status = serializers.ChoiceField(Status.values)
    draw = serializers.ChoiceField(DRAWS)
    passes = serializers.ChoiceField(PASSES, allow_null=True, help_text="Null: no limit.")
    turn_overs_left = serializers.IntegerField(allow_null=True, help_text="Null with no limit.")
    scoring = serializers.ChoiceField(ScoringChoice.values)
    score = serializers.IntegerField(allow_null=True, help_text="Null with the scoring `none`.")
    contest = GameContestSerializer(allow_null=True)
    deal = DealSerializer()
    moves = serializers.IntegerField(help_text="The length of the current line of play.")
    undos = serializers.IntegerField()
    hints = serializers.IntegerField()
    clock = ClockSerializer()
    ranked = serializers.BooleanField()
    unranked_reason = serializers.ChoiceField(Unranked.values, allow_null=True)
    unranked_detail = serializers.ChoiceField(UnrankedDetail.values, allow_null=True)
    rated = serializers.BooleanField(help_text="Whether it counts for skill.")
    luck = serializers.FloatField(
        allow_null=True,
        help_text="What an ended rated game's cards were worth against average ones, in wins.",
    )
    created_at = serializers.DateTimeField()
    started_at = serializers.DateTimeField(allow_null=True)
    ended_at = serializers.DateTimeField(allow_null=True)


@extend_schema_serializer(examples=[examples.GAME])
class GameSerializer(GameSummarySerializer):
    board = BoardSerializer()
    legal_moves = MoveSerializer(
        many=True,
        help_text="All of them. A card's moves are listed in the order in which a tap tries them.",
    )
    can = CanSerializer()
    steps = StepSerializer(many=True, help_text="What this request did, for animation.")
    repeated = _repeated()


@extend_schema_serializer(examples=[examples.HINT])
class HintSerializer(Shape):
    move = MoveSerializer(allow_null=True)
    reason = serializers.ChoiceField([reason.value for reason in HintReason])
    message = serializers.CharField()
    text = serializers.CharField(allow_null=True, help_text="The move as `move/` takes it typed.")
    stuck = serializers.BooleanField(help_text="Proven: no progress is possible from here.")
    hints = serializers.IntegerField(help_text="How many hints this game has had.")
    repeated = _repeated()


@extend_schema_serializer(examples=[examples.ANALYSIS])
class AnalysisSerializer(Shape):
    verdict = _verdict("`winnable` and `lost` are proofs.")
    solution = MoveSerializer(many=True, allow_null=True, help_text="Ready for `moves/`.")
    last_winnable = serializers.IntegerField(
        allow_null=True, help_text="With `lost`: a move count proved winnable, ready for `undo/`."
    )
    board = BoardSerializer(help_text="The position in question, as the player saw it.")


class TurningPointSerializer(Shape):
    """Where a winnable game was lost."""

    at = serializers.IntegerField(help_text="How many moves had been made.")
    played = MoveSerializer()
    better = MoveSerializer()
    solution = MoveSerializer(many=True, help_text="Wins from there, and starts with `better`.")
    foreseeable = serializers.BooleanField(help_text="The hint there keeps the game winnable.")


class CardLuckSerializer(Shape):
    at = serializers.IntegerField(help_text="How many moves had been made once the card was up.")
    card = _card()
    luck = serializers.FloatField()


class LuckSerializer(Shape):
    """What the cards were worth against average ones, in wins."""

    total = serializers.FloatField()
    deal = serializers.FloatField(help_text="The opening position's share.")
    cards = CardLuckSerializer(many=True, help_text="The line's cards, where first turned up.")


class ReviewSerializer(Shape):
    deal = _verdict("On the opening position.")
    end = _verdict("On the last position.")
    par = serializers.IntegerField(allow_null=True, help_text="The shortest win found, in moves.")
    turning_point = TurningPointSerializer(allow_null=True)
    chances = serializers.ListField(
        child=serializers.FloatField(min_value=0, max_value=1),
        help_text="How often a good player wins from each of the line's `moves + 1` positions.",
    )
    luck = LuckSerializer(allow_null=True, help_text="Null under a pass limit.")


class DailySerializer(Shape):
    date = serializers.DateField()
    ends_at = serializers.DateTimeField()
    game = GameSerializer(allow_null=True, help_text="The caller's latest game on this deal.")


class LogEntrySerializer(Shape):
    seq = serializers.IntegerField(help_text="Counts from 1.")
    action = serializers.ChoiceField(Action.values)
    step = StepSerializer()
    at = serializers.DateTimeField()
    elapsed_ms = serializers.IntegerField()


class ReplaySerializer(Shape):
    board = BoardSerializer(help_text="The opening board, as the player saw it.")
    steps = TimedStepSerializer(many=True)


class WinReplaySerializer(ReplaySerializer):
    draw = serializers.ChoiceField(DRAWS)
    undos = serializers.IntegerField()
    hints = serializers.IntegerField()
    elapsed_ms = serializers.IntegerField(help_text="The game's time.")


class GameProblemSerializer(ProblemSerializer):
    game = GameSerializer()
    index = serializers.IntegerField(required=False, help_text="From `moves/`: the refused move.")


class IllegalMoveProblemSerializer(GameProblemSerializer):
    reason = serializers.ChoiceField([reason.value for reason in Refusal])
