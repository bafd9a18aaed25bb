"""The base class of views that need to know their caller, and the permission classes."""

from collections.abc import Sequence
from typing import Any, cast

from django.utils.translation import gettext_lazy as _
from rest_framework.permissions import BasePermission
from rest_framework.request import Request
from rest_framework.views import APIView

from kosynka.http.limits import counters
from kosynka.http.limits.rates import RateLimit
from kosynka.http.views import ApiView
from kosynka.players.callers import Caller, caller_of
from kosynka.players.models import Application, Player


class IsPlayer(BasePermission):
    """A player's token, or an application's key with `Kosynka-Player`."""

    message = _("This is a player's route. Name one in Kosynka-Player.")

    def has_permission(self, request: Request, view: APIView) -> bool:
        return caller_of(request).player is not None


class IsApplication(BasePermission):
    """An application's key. When it acts as a player, it has only that player's rights."""

    message = _("This route takes an application's key, without Kosynka-Player.")

    def has_permission(self, request: Request, view: APIView) -> bool:
        caller = caller_of(request)
        return caller.has_key and caller.player is None


IsPlayerOrApplication = IsPlayer | IsApplication


class CallerView(ApiView):
    """A view must show only what is in `caller.world`, whatever its permission classes."""

    permission_classes: Sequence[Any] = [IsPlayer]
    takes_acting_player = True  # if False, a `Kosynka-Player` header gets 403

    @property
    def caller(self) -> Caller:
        return caller_of(self.request)

    @property
    def player(self) -> Player:
        """For views with `IsPlayer`."""
        return cast(Player, self.caller.player)

    @property
    def application(self) -> Application:
        """For views with `IsApplication`."""
        return cast(Application, self.caller.application)

    def spend(self, limit: RateLimit, cost: int = 1) -> None:
        """Charge a rate limit of the player, or else of the application. Raises a 429."""
        counters.spend(limit, self.caller.id, cost)
