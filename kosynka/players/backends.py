from functools import partial
from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest

from kosynka.players import passwords, services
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
        if username is None or password is None:
            return None
        check = partial(services.find_account, username, password)
        player = passwords.try_password(request, username, check) if request else check()
        return player if player and self.user_can_authenticate(player) else None
