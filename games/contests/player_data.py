"""Exporting, merging and erasing a player's contests."""

from collections.abc import Callable, Iterator
from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers

from games.contests.api.responses import ContestSerializer, contests_json
from games.contests.models import Contest, Entrant
from games.contests.services.lookup import contests_of, names_player, not_closed
from kosynka.ops.batches import delete_in_batches, short_transaction
from kosynka.players.callers import Caller
from kosynka.players.models import Application, Player
from kosynka.players.registry import ExportSection, PlayerData

_ROWS_AT_ONCE = 100
_CONTESTS_AT_ONCE = 10  # each is deleted with up to 1,000 entrants
_EXPORTED_AT_ONCE = 50


class ExportedContestSerializer(ContestSerializer):
    url = None  # type: ignore[assignment]
    struck = serializers.BooleanField(help_text="Whether the organiser struck the player out.")


class ContestsExportSerializer(serializers.Serializer[Any]):
    contests = ExportedContestSerializer(many=True)


def _contests(player: Player) -> Iterator[dict[str, Any]]:
    caller = Caller(player, player.application_id)
    ids = list(contests_of(caller).order_by("created_at", "id").values_list("id", flat=True))
    struck = set(map(str, player.entries.filter(struck=True).values_list("contest", flat=True)))
    for start in range(0, len(ids), _EXPORTED_AT_ONCE):
        batch = Contest.objects.filter(id__in=ids[start : start + _EXPORTED_AT_ONCE])
        for contest in contests_json(list(batch.order_by("created_at", "id")), caller, None):
            del contest["url"]  # the server's address is not the player's data
            yield contest | {"struck": contest["id"] in struck}


def merge(source: Player, target: Player) -> None:
    """`target` takes over the contests that `source` organised, and their unused invitations."""

    def hand_over(contest: Contest) -> None:
        # A challenge's organiser counts as having played it, so an entrant cannot become one.
        if not (contest.is_challenge and contest.entrants.filter(player=target).exists()):
            contest.organiser, contest.game, contest.request_id = target, None, None
            contest.save(update_fields=["organiser", "game", "request_id"])

    def pass_on_invitation(contest: Contest) -> None:
        ids = [str(target.pk) if each == str(source.pk) else each for each in contest.players or []]
        contest.players = list(dict.fromkeys(ids))
        contest.save(update_fields=["players"])

    _change_each(source.contests.all(), hand_over)
    # An invitation that was used stays behind, or it would give a second attempt at known cards.
    in_world = Contest.objects.filter(application=source.application_id)
    unused = not_closed(in_world).filter(names_player(source)).exclude(entrants__player=source)
    _change_each(unused, pass_on_invitation)


def _change_each(contests: QuerySet[Contest], change: Callable[[Contest], None]) -> None:
    for contest_id in list(contests.values_list("id", flat=True)):
        with short_transaction():
            for contest in contests.filter(id=contest_id).select_for_update(no_key=True):
                change(contest)


def erase_player(player: Player) -> None:
    # Without the player's lock, which must not be held while waiting for a contest's.
    _clear(Entrant.objects.filter(player=player), player=None)
    _clear(Contest.objects.filter(organiser=player), organiser=None, game=None, request_id=None)


def erase_world(application: Application) -> None:
    """The games app deletes the rounds' deals, with the world's other shared deals."""
    delete_in_batches(Contest.objects.filter(application=application), _CONTESTS_AT_ONCE)


def _clear(rows: QuerySet[Contest] | QuerySet[Entrant], **blanks: None) -> None:
    while batch := list(rows.values_list("id", flat=True)[:_ROWS_AT_ONCE]):
        with short_transaction():
            rows.filter(id__in=batch).update(**blanks)


PLAYER_DATA = PlayerData(
    export=ExportSection(ContestsExportSerializer, lambda player: {"contests": _contests(player)}),
    erase_player=erase_player,
    erase_world=erase_world,
    merge=merge,
)
