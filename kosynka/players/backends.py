from functools import partial
from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest

from kosynka.http.limits.passwords import try_password
from kosynka.players import usernames
from kosynka.players.models import Player


class LimitedBackend(ModelBackend):
    """The admin panel's login. Its wrong passwords count together with the API's."""

    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **others: Any,
    ) -> Player | None:
        check = partial(super().authenticate, request, username, password, **others)
        if request is None or username is None:
            return check()
        return try_password(request, usernames.key_of(username), check)
