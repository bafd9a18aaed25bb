"""Serializers that describe responses.py in the OpenAPI document. They render nothing."""

from typing import Any

from drf_spectacular.extensions import OpenApiSerializerFieldExtension
from rest_framework import serializers

from games.contests.models import ContestStatus, RankBy
from games.models import Difficulty, Kind, ScoringChoice, Status
from games.rules import DRAWS, PASSES
from kosynka.players.responses import PlayerSerializer

Shape = serializers.Serializer[Any]


class ContestSerializer(Shape):
    id = serializers.UUIDField(help_text="Cannot be guessed, so it serves as the invitation.")
    url = serializers.URLField(
        allow_null=True, help_text="Opens it in the web client. Null for applications."
    )
    name = serializers.CharField(allow_blank=True)
    organiser = PlayerSerializer(allow_null=True, help_text="Null for a key or a deleted player.")
    status = serializers.ChoiceField(ContestStatus.values)
    entrants = serializers.IntegerField()
    my_games = serializers.ListField(
        child=serializers.UUIDField(allow_null=True), help_text="The caller's game in each round."
    )
    request_id = serializers.UUIDField(allow_null=True)
    rounds = serializers.IntegerField()
    draw = serializers.ChoiceField(DRAWS)
    passes = serializers.ChoiceField(PASSES, allow_null=True)
    scoring = serializers.ChoiceField(ScoringChoice.values)
    kind = serializers.ChoiceField([Kind.WINNABLE.value, Kind.RANDOM.value])
    difficulty = serializers.ChoiceField(Difficulty.values, allow_null=True)
    starts_at = serializers.DateTimeField()
    ends_at = serializers.DateTimeField(help_text="After an early close, the time of that close.")
    undo = serializers.BooleanField()
    hints = serializers.BooleanField()
    pause = serializers.BooleanField()
    rank_by = serializers.ChoiceField(RankBy.values)
    players = serializers.ListField(child=serializers.UUIDField(), allow_null=True)
    group = serializers.CharField(allow_null=True)
    listed = serializers.BooleanField(help_text="Whether everyone in its world can find it.")
    game = serializers.UUIDField(allow_null=True, help_text="A challenger's game.")


class RoundResultSerializer(Shape):
    game = serializers.UUIDField()
    status = serializers.ChoiceField(Status.values)
    elapsed_ms = serializers.IntegerField(help_text="The clock at the last move.")
    moves = serializers.IntegerField()
    score = serializers.IntegerField(allow_null=True)
    cards = serializers.IntegerField(help_text="Cards on the foundations.")
    undos = serializers.IntegerField()
    hints = serializers.IntegerField()


class RoundsField(serializers.ListField):
    pass


class RoundsSchema(OpenApiSerializerFieldExtension):  # type: ignore[no-untyped-call]
    """drf-spectacular drops `allow_null` from the serializer of a list's items."""

    target_class = RoundsField

    def map_serializer_field(self, auto_schema: Any, direction: Any) -> dict[str, Any]:
        played = auto_schema.resolve_serializer(RoundResultSerializer(), direction).ref
        return {"type": "array", "items": {"oneOf": [played, {"type": "null"}]}}


class StandingSerializer(Shape):
    rank = serializers.IntegerField(
        allow_null=True, help_text="Null if struck out, banned, disqualified or deleted."
    )
    player = PlayerSerializer(allow_null=True, help_text="Null once deleted.")
    struck = serializers.BooleanField(help_text="Whether the entrant has been struck out.")
    won = serializers.IntegerField(help_text="Rounds won.")
    value = serializers.IntegerField(help_text="The total of what the contest is ranked by.")
    cards = serializers.IntegerField(help_text="Cards on the foundations, over all rounds.")
    rounds = RoundsField()


class StandingsSerializer(Shape):
    results = StandingSerializer(many=True)
    next = serializers.URLField(allow_null=True)
    total = serializers.IntegerField(help_text="The number of entrants.")
    me = StandingSerializer(allow_null=True, help_text="The caller's own row, if any.")
