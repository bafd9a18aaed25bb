"""The contests' part of a player's export. The games are with the player's others."""

from collections.abc import Iterator
from typing import Any

from rest_framework import serializers

from games.contests.api.responses import contests_json
from games.contests.api.schemas import ContestSerializer
from games.contests.models import Contest
from games.contests.services.lookup import contests_of
from kosynka.players.callers import Caller
from kosynka.players.export import Section
from kosynka.players.models import Player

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


SECTION = Section(ContestsExportSerializer, lambda player: {"contests": _contests(player)})
