from functools import partial

from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiExample
from rest_framework.request import Request
from rest_framework.response import Response

from kosynka.http.addresses import client_of
from kosynka.http.limits import counters
from kosynka.http.limits.passwords import try_password
from kosynka.http.limits.rates import Limit
from kosynka.http.problems import Code, Problem
from kosynka.http.views import operation
from kosynka.players import deletion, names, passwords, requests, services, tokens, usernames
from kosynka.players.responses import (
    PlayerSerializer,
    SignedInSerializer,
    player_json,
    signed_in_json,
)
from kosynka.players.signals import Cause
from kosynka.players.views import PlayerView, WorldView

_CREDENTIALS = OpenApiExample(
    "Credentials", {"username": "masha", "password": "a red queen on top"}, request_only=True
)


auth_operation = partial(operation, acts_as_player=False)


class SignInView(WorldView):
    """The ways into the public world, which are closed from any other."""

    takes_acting_player = False

    def check_permissions(self, request: Request) -> None:
        if self.caller.world:
            raise _not_for_applications()


class AccountView(PlayerView):
    """For what only a player of the public world may do to themselves."""

    def check_permissions(self, request: Request) -> None:
        super().check_permissions(request)
        if request.method not in ("GET", "HEAD", "OPTIONS"):
            names.refuse_external(self.player)

    def confirm_password(self, password: str) -> None:
        check = partial(passwords.is_password, self.player, password)
        if not try_password(self.request, self.player.username_key, check):
            raise Problem(Code.BAD_CREDENTIALS, _("That is not this account's password."))


class GuestView(SignInView):
    @auth_operation(
        "create_guest", "Start as a guest", uses_token=False, returns={201: SignedInSerializer}
    )
    def post(self, request: Request) -> Response:
        """Makes a player with a generated name and no password."""
        with counters.spending(Limit.SIGNUPS, client_of(request).limited_as):
            signed_in = services.create_guest()
        return Response(signed_in_json(*signed_in), status=201)


class RegisterView(SignInView):
    @auth_operation(
        "register",
        "Register",
        body=requests.RegisterRequest,
        returns={201: SignedInSerializer},
        problems=[Code.USERNAME_TAKEN],
        examples=[_CREDENTIALS],
    )
    def post(self, request: Request) -> Response:
        """With a guest's token, that guest becomes the account and keeps its games and token."""
        caller, token = self.caller.player, self.caller.token
        with counters.spending(Limit.SIGNUPS, client_of(request).limited_as):
            signed_in = services.register(**self.body, caller=caller, token=token)
        return Response(signed_in_json(*signed_in), status=201)


class LoginView(SignInView):
    @auth_operation(
        "log_in",
        "Log in",
        uses_token=False,
        body=requests.LoginRequest,
        returns={200: SignedInSerializer},
        problems=[Code.BAD_CREDENTIALS],
        examples=[_CREDENTIALS],
    )
    def post(self, request: Request) -> Response:
        """Each login gets a token of its own."""
        check = partial(services.find_account, **self.body)
        account = try_password(request, usernames.key_of(self.body["username"]), check)
        return Response(signed_in_json(*services.log_in(account)))


class LogoutView(PlayerView):
    takes_acting_player = False

    def check_permissions(self, request: Request) -> None:
        if self.caller.has_key:
            raise _not_for_applications()
        super().check_permissions(request)

    @auth_operation("log_out", "Log out", returns={204: None})
    def post(self, request: Request) -> Response:
        """Revokes this token."""
        tokens.revoke_token(self.caller.token or "")
        return Response(status=204)


class MeView(AccountView):
    @operation("get_me", "Who am I", returns={200: PlayerSerializer})
    def get(self, request: Request) -> Response:
        """The player whom the token belongs to."""
        me = player_json(self.player, self.caller)
        if self.caller.world and not self.caller.has_key:  # an embedded client checks its token
            me["application"] = str(self.caller.world)
        return Response(me)

    @operation(
        "rename_me",
        "Change my name",
        body=requests.RenameRequest,
        returns={200: PlayerSerializer},
        problems=[Code.USERNAME_TAKEN],
    )
    def patch(self, request: Request) -> Response:
        """Open to guests too, but not once an operator has locked the name."""
        return Response(player_json(names.rename(self.player, self.body["username"])))


class PasswordView(AccountView):
    @operation(
        "change_password",
        "Change my password",
        body=requests.PasswordChangeRequest,
        returns={204: None},
        problems=[Code.BAD_CREDENTIALS, Code.FORBIDDEN],
    )
    def post(self, request: Request) -> Response:
        """Revokes the player's other tokens."""
        if self.player.is_guest:
            raise Problem(Code.FORBIDDEN, _("A guest has no password. Register to get one."))
        self.confirm_password(self.body["old_password"])
        services.set_password(self.player, self.body["new_password"], self.caller.token)
        return Response(status=204)


class DeleteView(AccountView):
    @operation(
        "delete_me",
        "Delete my account",
        body=requests.DeletionRequest,
        returns={204: None},
        problems=[Code.BAD_CREDENTIALS, Code.FORBIDDEN],
    )
    def post(self, request: Request) -> Response:
        """Removes the player, their games and their standings, for good."""
        if self.player.is_staff:  # the record of what they did in the admin panel would go too
            raise Problem(Code.FORBIDDEN, _("An operator is deleted in the admin panel."))
        if not self.player.is_guest:
            if not self.body.get("password"):
                raise Problem.invalid({"password": [_("Confirm with your password.")]})
            self.confirm_password(self.body["password"])
        deletion.delete_player(self.player, Cause.OWN_REQUEST)
        return Response(status=204)


def _not_for_applications() -> Problem:
    return Problem(Code.FORBIDDEN, _("An application makes its players and tokens under app/."))
