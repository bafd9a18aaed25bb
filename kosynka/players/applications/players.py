"""What an application does to its own players, whom it names by their external ids."""

from datetime import datetime, timedelta

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from kosynka.http.limits import counters
from kosynka.http.limits.rates import Limit
from kosynka.http.problems import Code, Problem
from kosynka.players import deletion, tokens, usernames
from kosynka.players.applications.external_ids import unknown_player
from kosynka.players.bans import set_banned
from kosynka.players.models import Application, Player
from kosynka.players.signals import Cause


def find_player(application: Application, external_id: str, *, lock: bool = False) -> Player:
    for player in _named(application, external_id, lock=lock):
        return player
    raise unknown_player()


def put_player(
    application: Application,
    external_id: str,
    display_name: str | None = None,
    banned: bool | None = None,
) -> tuple[Player, bool]:
    """Make or change the player; None leaves a field as it is. Also returns whether it is new."""
    # A bot sends this before every message, and nearly always there is nothing to write.
    for seen in _named(application, external_id):
        keeps_name = display_name in (None, seen.display_name)
        if keeps_name and banned in (None, seen.banned_by_application):
            return seen, False
    with transaction.atomic():
        _lock_application(application)
        player = _named(application, external_id, lock=True).first()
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


@transaction.atomic
def issue_token(application: Application, external_id: str, seconds: int) -> tuple[str, datetime]:
    """A token for the player's browser, and when it expires."""
    expires_at = timezone.now() + timedelta(seconds=seconds)
    player = find_player(application, external_id, lock=True)
    return tokens.issue_token(player, expires_at), expires_at


def _named(application: Application, external_id: str, *, lock: bool = False) -> QuerySet[Player]:
    players = Player.objects.filter(application=application, external_id=external_id)
    return players.select_for_update(no_key=True) if lock else players


def _lock_application(application: Application) -> None:
    """Two requests then make one player, and none is made in a world that is being erased."""
    row = Application.objects.select_for_update(no_key=True).filter(pk=application.pk)
    if not row.values_list("pk"):
        raise Problem(Code.UNAUTHENTICATED, _("This key is unknown or has been revoked."))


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
