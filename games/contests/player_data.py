"""Exporting and erasing a player's contests."""

from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers

from games.contests.api.responses import contests_json
from games.contests.api.schemas import ContestSerializer
from games.contests.models import Contest, Entrant
from games.contests.services.lookup import contests_of
from kosynka.ops.batches import delete_in_batches, short_transaction
from kosynka.players.callers import Caller
from kosynka.players.models import Application, Player
from kosynka.players.registry import ExportSection, PlayerData

_ROWS_AT_ONCE = 100
_CONTESTS_AT_ONCE = 10  # each takes its entrants along
_AT_ONCE = 50


class ExportedContestSerializer(ContestSerializer):
    url = None  # type: ignore[assignment]
    struck = serializers.BooleanField(help_text="Whether the organiser struck the player out.")


class ContestsExportSerializer(serializers.Serializer[Any]):
    contests = ExportedContestSerializer(many=True)


def _contests(player: Player) -> Iterator[dict[str, Any]]:
    caller = Caller(player, player.application_id)
    ids = list(contests_of(caller).order_by("created_at", "id").values_list("id", flat=True))
    struck = set(map(str, player.entries.filter(struck=True).values_list("contest", flat=True)))
    for start in range(0, len(ids), _AT_ONCE):
        batch = Contest.objects.filter(id__in=ids[start : start + _AT_ONCE])
        for contest in contests_json(list(batch.order_by("created_at", "id")), caller, None):
            del contest["url"]  # the server's address is no data of the player's
            yield contest | {"struck": contest["id"] in struck}


def erase_player(player: Player) -> None:
    # Without the player's lock, which must not be held while waiting for a contest's.
    _clear(Entrant.objects.filter(player=player), player=None)
    _clear(Contest.objects.filter(organiser=player), organiser=None, game=None, request_id=None)


def erase_world(application: Application) -> None:
    """The rounds' deals go with the world's other shared ones."""
    delete_in_batches(Contest.objects.filter(application=application), _CONTESTS_AT_ONCE)


def _clear(rows: QuerySet[Contest] | QuerySet[Entrant], **blanks: None) -> None:
    while batch := list(rows.values_list("id", flat=True)[:_ROWS_AT_ONCE]):
        with short_transaction():
            rows.filter(id__in=batch).update(**blanks)


PLAYER_DATA = PlayerData(
    export=ExportSection(ContestsExportSerializer, lambda player: {"contests": _contests(player)}),
    erase_player=erase_player,
    erase_world=erase_world,
    merge=None,
)
