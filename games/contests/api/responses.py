"""Contests as JSON, and the serializers that describe it in the OpenAPI document."""

from collections.abc import Sequence
from typing import Any

from drf_spectacular.extensions import OpenApiSerializerFieldExtension
from rest_framework import serializers

from games.clock import current_time
from games.contests.models import Contest, ContestStatus, RankBy
from games.contests.services.lookup import games_by_round
from games.contests.standings import Row, rounds_of
from games.models import Difficulty, Kind, ScoringChoice, Status
from games.rules import DRAWS, PASSES
from kosynka.http.responses import rfc3339
from kosynka.players.callers import Caller
from kosynka.players.models import Player
from kosynka.players.responses import PlayerSerializer, player_json

Json = dict[str, Any]


def contests_json(contests: Sequence[Contest], caller: Caller, site_url: str | None) -> list[Json]:
    now, my_games = current_time(), games_by_round(caller.player, contests)
    organisers = _players_json([contest.organiser_id for contest in contests], caller)
    return [
        _terms_json(contest)
        | {
            "url": None if contest.application_id else f"{site_url}#contest={contest.id}",
            "organiser": organisers.get(contest.organiser_id),
            "status": contest.status(now),
            "entrants": contest.entrant_count,
            "my_games": [_text(game_id) for game_id in my_games[contest.id]],
        }
        for contest in contests
    ]


def rows_json(contest: Contest, rows: Sequence[Row], caller: Caller) -> list[Json]:
    players = _players_json([row.player_id for row in rows], caller)
    rounds = rounds_of(contest, rows)
    return [
        {
            "rank": row.rank,
            "player": players.get(row.player_id),
            "struck": row.struck,
            "won": row.won,
            "value": row.value,
            "cards": row.cards,
            "rounds": [each and each._asdict() for each in rounds[row.entrant_id]],
        }
        for row in rows
    ]


def _terms_json(contest: Contest) -> Json:
    return {
        "id": str(contest.id),
        "name": contest.name,
        "request_id": _text(contest.request_id),
        "rounds": contest.rounds,
        "draw": contest.draw,
        "passes": contest.passes,
        "scoring": contest.scoring,
        "kind": contest.kind,
        "difficulty": contest.difficulty or None,
        "starts_at": rfc3339(contest.starts_at),
        "ends_at": rfc3339(contest.ends_at),
        "undo": contest.undo,
        "hints": contest.hints,
        "pause": contest.pause,
        "rank_by": contest.rank_by,
        "players": contest.players,
        "group": contest.group or None,
        "listed": contest.listed,
        "game": _text(contest.game_id),
    }


def _players_json(ids: Sequence[Any], caller: Caller) -> dict[Any, Json]:
    players = Player.objects.filter(id__in=[player_id for player_id in ids if player_id])
    return {player.pk: player_json(player, caller) for player in players}


def _text(value: object) -> str | None:
    return None if value is None else str(value)


class ContestSerializer(serializers.Serializer[Any]):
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


class RoundResultSerializer(serializers.Serializer[Any]):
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


class StandingSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField(
        allow_null=True, help_text="Null if struck out, banned, disqualified or deleted."
    )
    player = PlayerSerializer(allow_null=True, help_text="Null once deleted.")
    struck = serializers.BooleanField(help_text="Whether the entrant has been struck out.")
    won = serializers.IntegerField(help_text="Rounds won.")
    value = serializers.IntegerField(help_text="The total of what the contest is ranked by.")
    cards = serializers.IntegerField(help_text="Cards on the foundations, over all rounds.")
    rounds = RoundsField()


class StandingsSerializer(serializers.Serializer[Any]):
    results = StandingSerializer(many=True)
    next = serializers.URLField(allow_null=True)
    total = serializers.IntegerField(help_text="The number of entrants.")
    me = StandingSerializer(allow_null=True, help_text="The caller's own row, if any.")
