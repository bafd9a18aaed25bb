from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request

from kosynka.http.problems import Code, Problem
from kosynka.players.models import Player, Token
from kosynka.players.services import refuse_banned


class TokenAuthentication(BaseAuthentication):
    """`Authorization: Bearer <token>`. The request's `auth` is the token as it was sent."""

    def authenticate(self, request: Request) -> tuple[Player, str] | None:
        words = request.META.get("HTTP_AUTHORIZATION", "").split()
        if not words:
            return None
        if len(words) != 2 or words[0].lower() not in ("bearer", "token"):
            raise Problem(Code.UNAUTHENTICATED, _("Send a token: Authorization: Bearer <token>."))
        player = Player.objects.filter(tokens__digest=Token.digest_of(words[1])).first()
        if player is None:
            raise Problem(Code.UNAUTHENTICATED, _("This token is unknown or has been revoked."))
        refuse_banned(player)
        return player, words[1]


class TokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = TokenAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
