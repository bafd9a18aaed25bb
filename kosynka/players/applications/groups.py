"""An application's groups: a chat, a class or a club. One exists while it has players."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from rest_framework import serializers

from kosynka.http.problems import Code, Problem
from kosynka.players.applications.external_ids import is_external_id, spelling_rule
from kosynka.players.callers import Caller
from kosynka.players.locking import lock_name, lock_player
from kosynka.players.models import Application, Membership, Player

MOST_PLAYERS = 1000


class GroupField(serializers.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(**{"max_length": 128, "trim_whitespace": False, **options})

    def to_internal_value(self, data: Any) -> str:
        if not is_external_id(group := super().to_internal_value(data)):
            raise serializers.ValidationError(spelling_rule())
        return group


@transaction.atomic
def add_to_group(application: Application, group: str, player: Player) -> None:
    if is_member(lock_player(player), group):
        return
    lock_name(f"group {application.pk} {group}")
    if Membership.objects.filter(application=application, group=group).count() >= MOST_PLAYERS:
        raise Problem(Code.GROUP_FULL, _("A group has 1,000 players at most."))
    Membership.objects.create(application_id=application.pk, group=group, player=player)


def remove_from_group(group: str, player: Player) -> None:
    player.memberships.filter(group=group).delete()


def is_member(player: Player, group: str) -> bool:
    return player.memberships.filter(application=player.application_id, group=group).exists()


def group_players(caller: Caller, group: str) -> QuerySet[Membership]:
    """The group's rows, for its application's key or one of its players. Raises a 404."""
    members = Membership.objects.filter(application=caller.world, group=group)
    proof = members.filter(player=caller.player) if caller.player else members
    if caller.world is None or not proof.exists():
        raise Problem(Code.NOT_FOUND, _("You have no such group."))
    return members
