from dataclasses import dataclass
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS
from rest_framework.request import Request

from kosynka.players.models import Application, Player


@dataclass(slots=True)
class Caller:
    """Who sent a request: nobody, a player, an application, or an application as its player."""

    player: Player | None = None
    world: UUID | None = None  # the application's id; None is the public world
    has_key: bool = False
    token: str | None = None  # a player's, as it was sent

    @property
    def application(self) -> Application | None:
        """The application whose key was sent. Fields other than its id are deferred."""
        return Application.from_db(DEFAULT_DB_ALIAS, ["id"], [self.world]) if self.has_key else None

    @property
    def id(self) -> UUID | None:
        """The player's id, or else the application's. Rate limits are counted by it."""
        return self.player.pk if self.player else self.world


def caller_of(request: Request) -> Caller:
    return request.auth if isinstance(request.auth, Caller) else Caller()
