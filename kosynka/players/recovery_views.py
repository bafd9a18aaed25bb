from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.utils.translation import gettext_lazy as _
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from kosynka.http.addresses import client_of
from kosynka.http.limits import counters
from kosynka.http.limits.rates import Limit
from kosynka.http.problems import Code, ErrorCode, Problem
from kosynka.http.requests import StrictSerializer, parse_body
from kosynka.http.views import operation
from kosynka.players import recovery
from kosynka.players.account_views import AccountView, SignInView
from kosynka.players.requests import PasswordField
from kosynka.players.responses import SignedInSerializer, signed_in_json
from kosynka.players.views import CallerView


class EmailCode(ErrorCode):
    EMAIL_DISABLED = "email_disabled", 409, _("Email is not set up")


class AddressField(serializers.EmailField):
    def __init__(self) -> None:
        super().__init__(max_length=254)

    def to_internal_value(self, data: Any) -> str:
        address = super().to_internal_value(data)
        try:
            key = recovery.address_key(address)
        except UnicodeError:
            self.fail("invalid")
        # Django's validator lets through some addresses that SMTP cannot carry.
        if not (key.isascii() and key.isprintable()):
            self.fail("invalid")
        return address


class ResetRequest(StrictSerializer):
    email = AddressField()

    @dataclass(kw_only=True)
    class Input:
        email: str


class EmailRequest(StrictSerializer):
    email = AddressField()
    password = PasswordField(help_text="The account's present password.")

    @dataclass(kw_only=True)
    class Input:
        email: str
        password: str


class EmailConfirmationRequest(StrictSerializer):
    code = serializers.CharField(max_length=4000, help_text="From the link in the letter.")

    @dataclass(kw_only=True)
    class Input:
        code: str


class ResetConfirmationRequest(EmailConfirmationRequest):
    password = PasswordField(help_text="The new password.")

    @dataclass(kw_only=True)
    class Input(EmailConfirmationRequest.Input):
        password: str


class RecoveryView(CallerView):
    takes_acting_player = False

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if not settings.KOSYNKA_EMAIL_ENABLED and request.method != "OPTIONS":
            raise Problem(EmailCode.EMAIL_DISABLED, _("This server does not send email."))

    def charge_letter(self, kind: str, address: str) -> None:
        """Charge the caller and the recipient, whether or not a letter will be sent."""
        counters.spend(Limit.LETTERS, client_of(self.request).limited_as)
        counters.spend(Limit.LETTERS, self.caller.id)
        # Each kind has its own count, or a stranger's confirmations could block the owner's reset.
        counters.spend(Limit.RECIPIENT_LETTERS, f"{kind} {recovery.address_key(address)}")


class EmailView(RecoveryView, AccountView):
    @operation(
        "set_email",
        "Add or change my email address",
        body=EmailRequest,
        returns={202: None},
        problems=[EmailCode.EMAIL_DISABLED, Code.BAD_CREDENTIALS],
    )
    def put(self, request: Request) -> Response:
        """Sends a letter to the address. Nothing changes until the letter's code is confirmed."""
        recovery.check_may_have_email(self.player)
        body = parse_body(request, EmailRequest)
        self.confirm_password(body.password)
        self.charge_letter("confirmation", body.email)
        recovery.request_confirmation(self.player, body.email)
        return Response(status=202)

    @operation(
        "remove_email",
        "Remove my email address",
        returns={204: None},
        problems=[EmailCode.EMAIL_DISABLED],
    )
    def delete(self, request: Request) -> Response:
        """Links that have been sent stop working."""
        recovery.check_may_have_email(self.player)
        recovery.remove_email(self.player)
        return Response(status=204)


class EmailConfirmationView(RecoveryView, SignInView):
    @operation(
        "confirm_email",
        "Confirm an email address",
        uses_token=False,
        body=EmailConfirmationRequest,
        returns={204: None},
        problems=[EmailCode.EMAIL_DISABLED],
    )
    def post(self, request: Request) -> Response:
        """The code works once, for an hour, and only until the password or the address changes."""
        recovery.confirm_email(parse_body(request, EmailConfirmationRequest).code)
        return Response(status=204)


class ResetView(RecoveryView, SignInView):
    @operation(
        "request_password_reset",
        "Ask for a letter to reset a password",
        uses_token=False,
        body=ResetRequest,
        returns={202: None},
        problems=[EmailCode.EMAIL_DISABLED],
    )
    def post(self, request: Request) -> Response:
        """The answer is the same whether or not an account has this address."""
        address = parse_body(request, ResetRequest).email
        self.charge_letter("reset", address)
        recovery.request_reset(address)
        return Response(status=202)


class ResetConfirmationView(RecoveryView, SignInView):
    @operation(
        "reset_password",
        "Set a new password with a letter's code",
        uses_token=False,
        body=ResetConfirmationRequest,
        returns={200: SignedInSerializer},
        problems=[EmailCode.EMAIL_DISABLED],
    )
    def post(self, request: Request) -> Response:
        """Signs the player in, revokes all their other tokens, and lifts a lockout."""
        body = parse_body(request, ResetConfirmationRequest)
        return Response(signed_in_json(*recovery.confirm_reset(body.code, body.password)))
