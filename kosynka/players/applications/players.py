"""What an application does to its own players, whom it names by their external ids."""

import re
from datetime import datetime, timedelta

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from kosynka.errors import InvalidError, ServiceError
from kosynka.http.limits import counters
from kosynka.http.limits.rates import Limit
from kosynka.players import deletion, merging, services, signals, usernames
from kosynka.players.bans import set_banned
from kosynka.players.errors import AccountDeletedError, UnknownPlayerError
from kosynka.players.models import Application, Player
from kosynka.players.registry import player_data
from kosynka.players.signals import Cause

PATTERN = r"[A-Za-z0-9_.:@|+=-]{1,128}"  # also for the name of a group
_EXTERNAL_ID = re.compile(PATTERN)


def is_external_id(text: str) -> bool:
    # Clients and proxies would read dots alone as a step in the path.
    return bool(_EXTERNAL_ID.fullmatch(text) and text.strip("."))


def spelling_rule() -> str:
    return _("Use 1 to 128 of A-Z a-z 0-9 _ . : @ - | + =, and not dots alone.")


def unknown_player() -> ServiceError:
    return UnknownPlayerError(_("The application has no player with that external id."))


def find_player(application: Application, external_id: str, *, lock: bool = False) -> Player:
    for player in _with_ids(application, external_id, lock=lock):
        return player
    raise unknown_player()


def find_settled_player(application: Application, external_id: str) -> Player:
    """Like `find_player`, but judges waiting games first, so that `foresight` is up to date."""
    player = find_player(application, external_id)
    for data in player_data():
        if data.settle:
            data.settle(player)
    return find_player(application, external_id)


def put_player(
    application: Application,
    external_id: str,
    display_name: str | None = None,
    banned: bool | None = None,
) -> tuple[Player, bool]:
    """Make or change the player; None leaves a field as it is. Also returns whether it is new."""
    # A bot sends this before every message, and nearly always there is nothing to write.
    for existing in _with_ids(application, external_id):
        keeps_name = display_name in (None, existing.display_name)
        if keeps_name and banned in (None, existing.banned_by_application):
            return existing, False
    with transaction.atomic():
        lock_application(application)
        player = _with_ids(application, external_id, lock=True).first()
        if player is None:
            return _create(application, external_id, display_name or "", bool(banned)), True
        if display_name is not None:
            player.display_name = display_name
            player.save(update_fields=["display_name"])
        if banned is not None:
            set_banned(player, banned, by_application=True)
            player.refresh_from_db()
    return player, False


def delete_player(application: Application, external_id: str) -> None:
    with transaction.atomic():
        player = find_player(application, external_id, lock=True)
        deletion.hide_player(player, Cause.KEY_OR_OPERATOR)
    deletion.finish_deleting(player)


def merge_players(application: Application, external_id: str, from_id: str) -> Player:
    """Merge the player `from_id` into `external_id`. If that id is unused, they simply take it."""
    if from_id == external_id:
        raise InvalidError("from", _("A player cannot be merged into themselves."))
    with transaction.atomic():
        lock_application(application)
        # In the order of their ids, as `lock_both` does, so that merges cannot deadlock.
        both = _with_ids(application, external_id, from_id, lock=True).order_by("id")
        players = {player.external_id: player for player in both}
        source, target = players.get(from_id), players.get(external_id)
        if source is None:
            raise UnknownPlayerError(_("The player in “from” is unknown, or is merged already."))
        if target is None:
            source.external_id = external_id
            source.save(update_fields=["external_id"])
            signals.player_merged.send(
                Player, player=source, source=source, from_external_id=from_id
            )
            return source
        target = merging.start_merge(source, target)
    deletion.finish_deleting(source)
    return target


@transaction.atomic
def issue_token(application: Application, external_id: str, seconds: int) -> tuple[str, datetime]:
    """A token for the player's browser, and when it expires."""
    expires_at = timezone.now() + timedelta(seconds=seconds)
    player = find_player(application, external_id, lock=True)
    return services.issue_token(player, expires_at), expires_at


def _with_ids(application: Application, *external_ids: str, lock: bool = False) -> QuerySet[Player]:
    players = Player.objects.filter(application=application, external_id__in=external_ids)
    return players.select_for_update(no_key=True) if lock else players


def lock_application(application: Application) -> None:
    """Serialise changes to external ids and groups, and refuse them in a deleted application."""
    row = Application.objects.select_for_update(no_key=True).filter(pk=application.pk)
    if not row.values_list("pk"):
        raise AccountDeletedError(_("This key is unknown or has been revoked."))


def _create(application: Application, external_id: str, display_name: str, banned: bool) -> Player:
    counters.spend(Limit.APPLICATION_PLAYERS, application.pk)
    return Player.objects.create(
        application_id=application.pk,
        external_id=external_id,
        username=usernames.external_name(),
        password=make_password(None),
        display_name=display_name,
        is_banned=banned,
        banned_by_application=banned,
    )
