"""Token authentication. It takes one query and has no cache, so a revocation acts at once."""

import time
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import (
    APIException,
    AuthenticationFailed,
    NotAuthenticated,
    PermissionDenied,
)
from rest_framework.request import Request

from kosynka import sql
from kosynka.http.addresses import client_of
from kosynka.http.limits.requests import count_request
from kosynka.http.observing import APPLICATION_KEY, PLAYER_KEY
from kosynka.players.applications.players import is_external_id, unknown_player
from kosynka.players.bans import refuse_banned
from kosynka.players.callers import Caller
from kosynka.players.models import ApplicationKey, Player, Token
from kosynka.players.services import EXTERNAL_PREFIX, KEY_PREFIX

# Subqueries, as PostgreSQL takes longer to plan the same joins than to run them.
_IS_ENABLED = "NOT is_disabled AND deleted_at IS NULL"
_BY_TOKEN = "WHERE id = (SELECT player_id FROM players_token WHERE digest = %s)"
_BY_EXTERNAL_TOKEN = f"""
    WHERE id = (SELECT player_id FROM players_token WHERE digest = %s AND expires_at > %s)
    AND (SELECT {_IS_ENABLED} FROM players_application WHERE id = application_id)"""
_BY_KEY = f"""
    WHERE application_id = (
        SELECT id FROM players_application WHERE {_IS_ENABLED}
        AND id = (SELECT application_id FROM players_applicationkey WHERE digest = %s)
    ) AND external_id = %s"""

_LAST_USED_INTERVAL = 600  # seconds between updates of a key's `last_used_at`, in each process
_last_used_written: dict[str, float] = {}


class TokenAuthentication(BaseAuthentication):
    """`Authorization: Bearer <token or key>`. The request's `auth` is its `Caller`.

    It also charges the request rate limit: to the player, or to the address if there is no valid
    token. A key with no player is not charged, since one server may act for any number of people.
    """

    def authenticate(self, request: Request) -> tuple[Player | None, Caller] | None:
        meta = request.META
        external_id = meta.get("HTTP_KOSYNKA_PLAYER")
        try:
            caller = _caller(meta.get("HTTP_AUTHORIZATION", "").split(), external_id)
        except APIException:
            count_request(client_of(request).limited_as)
            raise
        player = caller.player
        meta[PLAYER_KEY], meta[APPLICATION_KEY] = player and player.pk, caller.world
        if player:
            count_request(player.pk)
            refuse_banned(player)
        elif not caller.has_key:
            count_request(client_of(request).limited_as)
        if external_id is not None:
            _check_player_header(caller, (request.parser_context or {}).get("view"))
        return (player, caller) if caller.id else None


def _caller(words: list[str], external_id: str | None) -> Caller:
    if not words:
        return Caller()
    if len(words) != 2 or words[0].lower() not in ("bearer", "token"):
        raise NotAuthenticated
    secret, digest = words[1], Token.digest_of(words[1])
    if secret.startswith(KEY_PREFIX):
        return _by_key(digest, external_id or "")
    if secret.startswith(EXTERNAL_PREFIX):
        if player := sql.first(Player, _BY_EXTERNAL_TOKEN, [digest, timezone.now()]):
            return Caller(player, player.application_id, token=secret)
        raise AuthenticationFailed(_("This token has expired or has been revoked."))
    if player := sql.first(Player, _BY_TOKEN, [digest]):
        return Caller(player, token=secret)
    raise AuthenticationFailed(_("This token is unknown or has been revoked."))


def _by_key(digest: str, external_id: str) -> Caller:
    player = None
    if is_external_id(external_id):
        player = sql.first(Player, _BY_KEY, [digest, external_id])
    if player:
        world = player.application_id
    else:
        key = ApplicationKey.objects.filter(digest=digest, application__deleted_at=None)
        found = key.values_list("application", "application__is_disabled").first()
        if found is None:
            raise AuthenticationFailed(_("This key is unknown or has been revoked."))
        world, is_disabled = found
        if is_disabled:
            raise AuthenticationFailed(_("An operator has disabled this application."))
    _update_last_used(digest)
    return Caller(player, world, has_key=True)


def _update_last_used(digest: str) -> None:
    """Record when the key was last used, so that an operator knows when to revoke an old one."""
    now = time.monotonic()
    if digest not in _last_used_written or now - _last_used_written[digest] > _LAST_USED_INTERVAL:
        _last_used_written[digest] = now
        ApplicationKey.objects.filter(digest=digest).update(last_used_at=timezone.now())


def _check_player_header(caller: Caller, view: object) -> None:
    if caller.id is None:
        raise NotAuthenticated
    if not caller.has_key:
        raise PermissionDenied(_("Kosynka-Player goes only with an application's key."))
    if not getattr(view, "takes_acting_player", True):
        raise PermissionDenied(_("This is not a player's route. Leave Kosynka-Player out."))
    if caller.player is None:
        raise unknown_player()


class TokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = TokenAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        description = "A player's token, or an application's key."
        return {"type": "http", "scheme": "bearer", "description": description}
