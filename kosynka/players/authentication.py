from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request

from kosynka import sql
from kosynka.http.problems import Code, Problem
from kosynka.players.models import Player, Token
from kosynka.players.services import refuse_banned

_BY_DIGEST = "JOIN players_token ON player_id = players_player.id WHERE digest = %s"


class TokenAuthentication(BaseAuthentication):
    """`Authorization: Bearer <token>`. The request's `auth` is the token as it was sent."""

    def authenticate(self, request: Request) -> tuple[Player, str] | None:
        words = request.META.get("HTTP_AUTHORIZATION", "").split()
        if not words:
            return None
        if len(words) != 2 or words[0].lower() not in ("bearer", "token"):
            raise Problem(Code.UNAUTHENTICATED, _("Send a token: Authorization: Bearer <token>."))
        player = sql.first(Player, _BY_DIGEST, [Token.digest_of(words[1])])
        if player is None:
            raise Problem(Code.UNAUTHENTICATED, _("This token is unknown or has been revoked."))
        refuse_banned(player)
        return player, words[1]


class TokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = TokenAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
