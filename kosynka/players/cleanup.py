"""What `kosynka cleanup` removes of players: expired tokens, and deletions that were cut off."""

from datetime import datetime, timedelta

from django.db.models import QuerySet

from kosynka.ops.cleanup import CleanupTask
from kosynka.players.deletion import erase_application, erase_player
from kosynka.players.models import Application, Player, Token


def cleanup_tasks(now: datetime, age: timedelta) -> list[CleanupTask]:
    players = Player.everyone.filter(deleted_at__isnull=False)
    applications = Application.everyone.filter(deleted_at__isnull=False)
    return [
        CleanupTask("expired tokens", Token.objects.filter(expires_at__lte=now)),
        CleanupTask("remains of deleted players", players, _erase_players, atomic=False),
        CleanupTask("remains of deleted applications", applications, _erase_worlds, atomic=False),
    ]


def _erase_players(players: QuerySet[Player]) -> int:
    for player in players:
        erase_player(player)
    return len(players)


def _erase_worlds(applications: QuerySet[Application]) -> int:
    return sum(erase_application(application) for application in applications)
