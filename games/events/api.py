"""`GET app/events/`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.utils.translation import gettext_lazy as _
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.schemas import GameSummarySerializer
from games.contests.api.responses import ContestSerializer, contests_json
from games.contests.models import Contest
from games.events.feed import EventsExpiredError, read_events
from games.events.models import Event, EventType
from games.models import Game
from games.services.judging import judge_due
from kosynka.http.handlers import register_code
from kosynka.http.paging import page_schema
from kosynka.http.problems import ErrorCode
from kosynka.http.requests import CountField, StrictSerializer, parse_query
from kosynka.http.responses import rfc3339
from kosynka.http.views import operation
from kosynka.players.callers import Caller
from kosynka.players.models import Player
from kosynka.players.responses import PLAYER_JSON_FIELDS, PlayerSerializer, player_json
from kosynka.players.views import CallerView, IsApplication

Json = dict[str, Any]

# Each event repeats its contest, which may name 1,000 players. This keeps a page to about 5 MB.
MAX_NAMED_PLAYERS = 100_000
_MAX_ID = 2**63 - 1


class EventCode(ErrorCode):
    EVENTS_EXPIRED = "events_expired", 410, _("The events have expired")


register_code(EventsExpiredError, EventCode.EVENTS_EXPIRED)


class EventsQuery(StrictSerializer):
    after = CountField(
        max_value=_MAX_ID, default=0, help_text="The `id` of the last event handled."
    )
    type = serializers.CharField(required=False, help_text="Only these types, comma-separated.")
    limit = CountField(min_value=1, max_value=1000, default=100, help_text="Events on a page.")

    @dataclass(kw_only=True)
    class Input:
        after: int
        limit: int
        type: frozenset[str] = frozenset()

    def validate_type(self, text: str) -> frozenset[str]:
        types = frozenset(name.strip().lower() for name in text.split(",")) - {""}
        if not types <= set(EventType.values):
            raise serializers.ValidationError(
                _("Must be one of: %s.") % ", ".join(EventType.values)
            )
        return types


class EventPlayerSerializer(PlayerSerializer):
    """A player. In `player_deleted` it has only `id` and `external_id`."""

    def get_fields(self) -> dict[str, Any]:
        fields = super().get_fields()
        for name, field in fields.items():
            field.required = name in ("id", "external_id")
        return fields


class EventSerializer(serializers.Serializer[Any]):
    """Something that has happened. A part that does not apply, or has been deleted, is null."""

    id = serializers.IntegerField(min_value=1, max_value=_MAX_ID, help_text="Pass it as `after`.")
    type = serializers.CharField(
        help_text=f"So far one of: {', '.join(EventType.values)}. Skip types that you do not know."
    )
    at = serializers.DateTimeField(help_text="When the event was stored.")
    player = EventPlayerSerializer(allow_null=True)
    game = GameSummarySerializer(allow_null=True, help_text="As it stood at the event.")
    contest = ContestSerializer(allow_null=True, help_text="As it is now.")

    def get_fields(self) -> dict[str, Any]:
        help_text = "Only in `player_merged`: the external id of the player who went."
        field = serializers.CharField(required=False, help_text=help_text)
        return {**super().get_fields(), "from": field}  # a keyword cannot be an attribute


class EventsView(CallerView):
    permission_classes = [IsApplication]
    takes_acting_player = False

    @operation(
        "list_events",
        "List what has happened",
        query=EventsQuery,
        returns={200: page_schema("EventPage", EventSerializer)},
        problems=[EventCode.EVENTS_EXPIRED],
        tag="applications",
    )
    def get(self, request: Request) -> Response:
        """Oldest first. A reader that keeps the last `id` misses nothing and gets nothing twice."""
        query = parse_query(request, EventsQuery)
        assert self.caller.world
        events, has_more = read_events(self.caller.world, query.after, query.type, query.limit)
        results, next_url = events_json(events, self.caller) if events else [], None
        if has_more or len(results) < len(events):
            params = request.query_params.copy()
            params["after"] = str(results[-1]["id"] if results else query.after)
            next_url = request.build_absolute_uri(f"?{params.urlencode()}")
        return Response({"results": results, "next": next_url})


def events_json(events: Sequence[Event], caller: Caller) -> list[Json]:
    """The events, or the first of them if all would exceed `MAX_NAMED_PLAYERS`."""
    found = Contest.objects.filter(id__in={event.contest_id for event in events} - {None})
    contests = {UUID(each["id"]): each for each in contests_json(list(found), caller, None)}
    players = _players_json({event.player_id for event in events if event.player_id}, caller)
    games = Game.objects.filter(id__in={event.game_id for event in events} - {None})
    # A rated game's luck is worked out just after its ending, so the snapshot lacks it.
    rated = {event.game_id for event in events if event.snapshot.get("game", {}).get("rated")}
    if rated:
        judge_due(Game.objects.filter(id__in=rated))
    luck = dict(games.values_list("id", "luck"))
    results, named_players = [], 0
    for event in events:
        contest = contests.get(event.contest_id) if event.contest_id else None
        named_players += len(contest["players"] or ()) if contest else 0
        if named_players > MAX_NAMED_PLAYERS:
            break
        player = (
            players.get(event.player_id) if event.player_id else contest and contest["organiser"]
        )
        result = {"id": event.number, "type": event.type, "at": rfc3339(event.at)}
        result |= {"player": player, "game": None, "contest": contest} | event.snapshot
        if event.game_id not in luck:
            result["game"] = None
        elif event.game_id in rated:
            result["game"] = event.snapshot["game"] | {"luck": luck[event.game_id]}
        results.append(result)
    return results


def _players_json(ids: set[UUID], caller: Caller) -> dict[UUID, Json]:
    """While a merge is moving a player's events, they already name the player who stays."""
    players = Player.everyone.only(*PLAYER_JSON_FIELDS, "deleted_at", "merged_into")
    found, merged = {}, {}
    for player in players.filter(id__in=ids):
        if player.deleted_at is None:
            found[player.pk] = player_json(player, caller)
        elif player.merged_into:
            merged[player.pk] = player.merged_into
    stayed = _players_json(set(merged.values()), caller) if merged else {}
    return found | {gone: stayed[stays] for gone, stays in merged.items() if stays in stayed}
