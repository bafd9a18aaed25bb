"""Merging one player, the source, into another, the target.

One transaction hides the source as a deletion does, and notes the target in `merged_into`. Then
`deletion.erase_player` has each app move the rest in short transactions, and erases what is left.
`kosynka cleanup` resumes that if it is interrupted.
"""

from django.contrib.admin.models import LogEntry
from django.db import transaction
from django.utils.translation import gettext as _

from kosynka.errors import InvalidError
from kosynka.players import signals
from kosynka.players.bans import set_banned
from kosynka.players.deletion import finish_deleting, hide_player
from kosynka.players.locking import lock_both, lock_player
from kosynka.players.models import Player, Token


def merge_guest(player: Player, guest_token: str) -> Player:
    """Merge the guest who holds this token into a registered player, and return that player."""
    holder = Player.objects.filter(
        tokens=Token.digest_of(guest_token), application=None, is_guest=True, is_staff=False
    )
    with transaction.atomic():
        if guest := holder.first():
            lock_both(guest, player)
            guest = holder.first()  # they may have registered, or been merged, before the lock
        if guest is None:
            raise InvalidError("guest_token", _("That is not a guest's token."))
        player = start_merge(guest, lock_player(player))
    finish_deleting(guest)
    return player


def start_merge(source: Player, target: Player) -> Player:
    """With both players locked, hide the source. Returns the target with any ban that it gained.

    After the commit, call `finish_deleting(source)`.
    """
    if source.banned_by_operator:
        set_banned(target, True)
    if source.banned_by_application:
        set_banned(target, True, by_application=True)
    target.refresh_from_db()
    shared_groups = target.memberships.values("group")
    source.memberships.exclude(group__in=shared_groups).update(player=target)
    LogEntry.objects.filter(user=source).update(user=target)  # the key's rulings on their games
    signals.player_merged.send(
        Player, player=target, source=source, from_external_id=source.external_id
    )
    source.merged_into = target.pk
    hide_player(source, signals.Cause.MERGED)
    return target
