"""An application's groups: a chat, a class or a club. One exists while it has players."""

from typing import Any

from django.db import transaction
from django.db.models import Count, QuerySet
from django.utils.translation import gettext as _
from rest_framework import serializers

from kosynka.errors import NotFoundError
from kosynka.players import signals
from kosynka.players.applications.players import is_external_id, lock_application, spelling_rule
from kosynka.players.callers import Caller
from kosynka.players.errors import GroupFullError
from kosynka.players.locking import advisory_lock, lock_player
from kosynka.players.models import Application, Membership, Player

MAX_PLAYERS = 1000


class GroupField(serializers.CharField):
    """A group's name or an external id. They follow the same rule."""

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
    _lock_group(application, group)
    if Membership.objects.filter(application=application, group=group).count() >= MAX_PLAYERS:
        raise _group_full()
    Membership.objects.create(application_id=application.pk, group=group, player=player)


@transaction.atomic
def rename_group(application: Application, old: str, new: str) -> int:
    """Rename a group, joining it to one that has the new name. Returns the number of players."""
    lock_application(application)
    memberships = Membership.objects.filter(application=application)
    if not memberships.filter(group=old).exists():
        raise NotFoundError(_("You have no such group."))
    if old != new:
        # The receiver locks contests, and those come before groups in the order of locks.
        signals.group_renamed.send(Application, application=application, old=old, new=new)
        _lock_group(application, old)
        _lock_group(application, new)
        in_both = memberships.filter(group=new).values("player")
        memberships.filter(group=old, player__in=in_both).delete()
        memberships.filter(group=old).update(group=new)
    size = memberships.filter(group=new).count()
    if size > MAX_PLAYERS:
        raise _group_full()
    return size


def group_sizes(application: Application) -> QuerySet[Any]:
    """Named tuples of `group` and `size`."""
    groups = Membership.objects.filter(application=application).values("group")
    sizes: QuerySet[Any] = groups.annotate(size=Count("*")).values_list("group", "size", named=True)
    return sizes


def is_member(player: Player, group: str) -> bool:
    return player.memberships.filter(application=player.application_id, group=group).exists()


def group_players(caller: Caller, group: str) -> QuerySet[Membership]:
    """The group's memberships. Only the application's key and the group's players get them."""
    members = Membership.objects.filter(application=caller.world, group=group)
    own = members.filter(player=caller.player) if caller.player else members
    if caller.world is None or not own.exists():
        raise NotFoundError(_("You have no such group."))
    return members


def _lock_group(application: Application, group: str) -> None:
    advisory_lock(f"group {application.pk} {group}")


def _group_full() -> GroupFullError:
    return GroupFullError(_("A group has 1,000 players at most."))
