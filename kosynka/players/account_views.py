from functools import partial

from django.http import StreamingHttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from drf_spectacular.utils import OpenApiExample
from rest_framework.exceptions import PermissionDenied
from rest_framework.permissions import SAFE_METHODS, BasePermission
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from kosynka.http.addresses import client_of
from kosynka.http.limits import counters
from kosynka.http.limits.rates import Limit
from kosynka.http.problems import Code, Problem
from kosynka.http.requests import parse_body
from kosynka.http.views import operation
from kosynka.players import deletion, merging, names, passwords, requests, services
from kosynka.players.callers import caller_of
from kosynka.players.export import ExportSerializer, export_response
from kosynka.players.responses import (
    PlayerSerializer,
    SignedInSerializer,
    own_player_json,
    signed_in_json,
)
from kosynka.players.signals import Cause
from kosynka.players.views import CallerView, IsPlayer

_CREDENTIALS = OpenApiExample(
    "Credentials", {"username": "masha", "password": "a red queen on top"}, request_only=True
)


class IsPublic(BasePermission):
    """Anyone but an application and its players."""

    message = gettext_lazy("An application makes its players and tokens under app/.")

    def has_permission(self, request: Request, view: APIView) -> bool:
        return caller_of(request).world is None


class HasNoKey(BasePermission):
    message = IsPublic.message

    def has_permission(self, request: Request, view: APIView) -> bool:
        return not caller_of(request).has_key


class IsPublicOrReadOnly(BasePermission):
    message = gettext_lazy("This player's account is managed by their application.")

    def has_permission(self, request: Request, view: APIView) -> bool:
        return request.method in SAFE_METHODS or caller_of(request).world is None


class SignInView(CallerView):
    """The base of the routes that sign a player in to the public world."""

    permission_classes = [IsPublic]
    takes_acting_player = False


class AccountView(CallerView):
    """The base of the routes by which a public player manages their own account."""

    permission_classes = [IsPlayer, IsPublicOrReadOnly]

    def confirm_password(self, password: str) -> None:
        check = partial(passwords.is_password, self.player, password)
        if not passwords.try_password(self.request, self.player.username, check):
            raise Problem(Code.BAD_CREDENTIALS, _("That is not this account's password."))


class GuestView(SignInView):
    @operation(
        "create_guest", "Start as a guest", uses_token=False, returns={201: SignedInSerializer}
    )
    def post(self, request: Request) -> Response:
        """Makes a player with a generated name and no password."""
        with counters.spending(Limit.SIGNUPS, client_of(request).limited_as):
            signed_in = services.create_guest()
        return Response(signed_in_json(*signed_in), status=201)


class RegisterView(SignInView):
    @operation(
        "register",
        "Register",
        body=requests.RegisterRequest,
        returns={201: SignedInSerializer},
        problems=[Code.USERNAME_TAKEN],
        examples=[_CREDENTIALS],
    )
    def post(self, request: Request) -> Response:
        """With a guest's token, that guest becomes the account and keeps its games and token."""
        body = parse_body(request, requests.RegisterRequest)
        caller, token = self.caller.player, self.caller.token
        with counters.spending(Limit.SIGNUPS, client_of(request).limited_as):
            signed_in = services.register(body.username, body.password, caller, token)
        return Response(signed_in_json(*signed_in), status=201)


class LoginView(SignInView):
    @operation(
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
        body = parse_body(request, requests.LoginRequest)
        check = partial(services.find_account, body.username, body.password)
        account = passwords.try_password(request, body.username, check)
        return Response(signed_in_json(*services.log_in(account)))


class LogoutView(CallerView):
    permission_classes = [HasNoKey, IsPlayer]
    takes_acting_player = False

    @operation("log_out", "Log out", returns={204: None})
    def post(self, request: Request) -> Response:
        """Revokes this token."""
        services.revoke_token(self.caller.token or "")
        return Response(status=204)


class MeView(AccountView):
    @operation("get_me", "Who am I", returns={200: PlayerSerializer})
    def get(self, request: Request) -> Response:
        """The player whom the token belongs to."""
        me = own_player_json(self.player, self.caller)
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
        body = parse_body(request, requests.RenameRequest)
        return Response(own_player_json(names.rename(self.player, body.username)))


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
        body = parse_body(request, requests.PasswordChangeRequest)
        if self.player.is_guest:
            raise PermissionDenied(_("A guest has no password. Register to get one."))
        self.confirm_password(body.old_password)
        services.set_password(self.player, body.new_password, self.caller.token)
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
        body = parse_body(request, requests.DeletionRequest)
        if self.player.is_staff:  # their entries in the panel's history would be deleted too
            raise PermissionDenied(_("An operator is deleted in the admin panel."))
        if not self.player.is_guest:
            if not body.password:
                raise Problem.invalid({"password": [_("Confirm with your password.")]})
            self.confirm_password(body.password)
        deletion.delete_player(self.player, Cause.OWN_REQUEST)
        return Response(status=204)


class ExportView(CallerView):
    @operation("export_me", "Export all my data", returns={200: ExportSerializer})
    def get(self, request: Request) -> StreamingHttpResponse:
        """Everything stored about the player, except cards that are still hidden."""
        return export_response(self.player, self.caller)


class MergeView(AccountView):
    @operation(
        "merge_guest",
        "Bring a guest's games into my account",
        body=requests.GuestMergeRequest,
        returns={200: PlayerSerializer},
    )
    def post(self, request: Request) -> Response:
        """The guest's games join the account as unranked practice, and the guest is deleted."""
        body = parse_body(request, requests.GuestMergeRequest)
        if self.player.is_guest:
            raise PermissionDenied(_("Only a registered player can do that."))
        return Response(own_player_json(merging.merge_guest(self.player, body.guest_token)))
