"""The bases of the API's views, by who may call them."""

from typing import cast

from django.utils.translation import gettext as _
from rest_framework.permissions import AllowAny
from rest_framework.request import Request

from kosynka.http.limits import counters
from kosynka.http.limits.rates import RateLimit
from kosynka.http.problems import Code, Problem
from kosynka.http.views import ApiView
from kosynka.players.authentication import no_token
from kosynka.players.callers import Caller
from kosynka.players.models import Application, Player


class CallerView(ApiView):
    takes_acting_player = True  # or else `Kosynka-Player` gets 403, whomever it names

    @property
    def caller(self) -> Caller:
        return cast(Caller, self.request.auth)

    def spend(self, limit: RateLimit, cost: int = 1) -> None:
        """Count this against a limit of the player, or else the application, or raise a 429."""
        counters.spend(limit, self.caller.id, cost)


class WorldView(CallerView):
    """For anyone. It must show only what is in `caller.world`."""

    permission_classes = [AllowAny]


class OrganiserView(CallerView):
    """For a player, or an application by its key."""

    def check_permissions(self, request: Request) -> None:
        if self.caller.id is None:
            raise no_token()


class PlayerView(CallerView):
    """For a player, or an application that acts as one."""

    @property
    def player(self) -> Player:
        return cast(Player, self.request.user)

    def check_permissions(self, request: Request) -> None:
        if request.user is not None:
            return
        if self.caller.has_key:
            raise Problem(
                Code.FORBIDDEN, _("This is a player's route. Name one in Kosynka-Player.")
            )
        raise no_token()


class ApplicationView(CallerView):
    """For an application by its key. Acting as a player, it has only that player's rights."""

    takes_acting_player = False

    @property
    def application(self) -> Application:
        return cast(Application, self.caller.application)

    def check_permissions(self, request: Request) -> None:
        if self.caller.player:
            message = _("This route takes an application's key, without Kosynka-Player.")
            raise Problem(Code.FORBIDDEN, message)
        if not self.caller.has_key:
            raise no_token()
