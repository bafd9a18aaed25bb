"""Who is asking, as far as can be told before a request has run."""

from collections.abc import Hashable
from types import SimpleNamespace
from typing import Any, cast

from kosynka.http.addresses import client_of
from kosynka.http.observing import APPLICATION_KEY, PLAYER_KEY

MOST_REMEMBERED = 20_000


class Clients:
    """Names a player by the id that an earlier answer found, so new tokens make no new client."""

    def __init__(self) -> None:
        self._players: dict[int, Hashable] = {}

    def name(self, environ: dict[str, Any]) -> Hashable:
        if player := self._players.get(_credentials(environ)):
            return player
        # Apart, so that one address's logins hold up neither its pages nor a new token.
        kind = "HTTP_AUTHORIZATION" in environ, environ["PATH_INFO"].startswith("/api/")
        return client_of(cast(Any, SimpleNamespace(META=environ))).network, kind

    def learn(self, environ: dict[str, Any]) -> bool:
        """Whether this answer is the first to show whose credentials these are."""
        player = environ.get(PLAYER_KEY) or environ.get(APPLICATION_KEY)
        if not (player and "HTTP_AUTHORIZATION" in environ):
            return False
        credentials = _credentials(environ)
        is_first = credentials not in self._players
        self._players[credentials] = player
        if len(self._players) > MOST_REMEMBERED:
            del self._players[next(iter(self._players))]
        return is_first


def _credentials(environ: dict[str, Any]) -> int:
    return hash((environ.get("HTTP_AUTHORIZATION"), environ.get("HTTP_KOSYNKA_PLAYER")))
