from dataclasses import dataclass
from typing import Any

from rest_framework import serializers

from kosynka.http.requests import StrictSerializer
from kosynka.players import usernames


class UsernameField(serializers.CharField):
    def __init__(self) -> None:
        super().__init__(
            validators=[usernames.validate_username],
            help_text="2 to 30 letters of any script, digits, `_`, `-` or `.`, starting with a "
            "letter or a digit. Unique regardless of case and of look-alike letters.",
        )

    def to_internal_value(self, data: Any) -> str:
        return usernames.normalise(super().to_internal_value(data))


class PasswordField(serializers.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(trim_whitespace=False, max_length=1024, **options)


class RegisterRequest(StrictSerializer):
    username = UsernameField()
    password = PasswordField()

    @dataclass(kw_only=True)
    class Input:
        username: str
        password: str


class LoginRequest(StrictSerializer):
    username = serializers.CharField(max_length=200)
    password = PasswordField()

    Input = RegisterRequest.Input


class RenameRequest(StrictSerializer):
    username = UsernameField()

    @dataclass(kw_only=True)
    class Input:
        username: str


class PasswordChangeRequest(StrictSerializer):
    old_password = PasswordField()
    new_password = PasswordField()

    @dataclass(kw_only=True)
    class Input:
        old_password: str
        new_password: str


class DeletionRequest(StrictSerializer):
    password = PasswordField(
        required=False, allow_blank=True, help_text="Required, unless a guest."
    )

    @dataclass(kw_only=True)
    class Input:
        password: str | None = None


class GuestMergeRequest(StrictSerializer):
    guest_token = serializers.CharField(max_length=200, help_text="The guest's own token.")

    @dataclass(kw_only=True)
    class Input:
        guest_token: str
