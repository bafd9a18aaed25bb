"""Banning players. An operator's ban and an application's are separate, and either is enough."""

from django.db import transaction
from django.utils.translation import gettext as _

from kosynka.players import signals
from kosynka.players.errors import BannedError
from kosynka.players.locking import lock_player
from kosynka.players.models import Player


@transaction.atomic
def set_banned(player: Player, banned: bool, *, by_application: bool = False) -> bool:
    """Ban or unban. Returns whether that changed anything."""
    player = lock_player(player)
    ban = "banned_by_application" if by_application else "banned_by_operator"
    had_this_ban, was_banned = getattr(player, ban), player.is_banned
    setattr(player, ban, banned)
    player.is_banned = player.banned_by_operator or player.banned_by_application
    player.save(update_fields=[ban, "is_banned"])
    if player.is_banned != was_banned:
        signals.ban_changed.send(Player, player=player)
    return (had_this_ban, was_banned) != (banned, player.is_banned)


def refuse_banned(player: Player) -> None:
    if not player.is_banned:
        return
    if player.banned_by_application and not player.banned_by_operator:
        raise BannedError(_("The application has banned this player."))
    raise BannedError(_("An operator has banned this account."))
