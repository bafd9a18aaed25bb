from kosynka.players.models.applications import Application, ApplicationKey
from kosynka.players.models.groups import Membership
from kosynka.players.models.names import ForbiddenName, FormerName
from kosynka.players.models.players import Player, PlayerManager
from kosynka.players.models.tokens import Token

__all__ = [
    "Application",
    "ApplicationKey",
    "ForbiddenName",
    "FormerName",
    "Membership",
    "Player",
    "PlayerManager",
    "Token",
]
