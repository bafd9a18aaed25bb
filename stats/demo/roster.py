"""Who the demo players are, and how to tell them from real ones."""

from datetime import datetime
from itertools import cycle, islice

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db.models import Q, QuerySet

from kosynka.players.models import Player

_NAMES = (
    *("demo-ace", "демо-туз", "demo-king", "демо-король", "demo-queen", "демо-дама"),
    *("demo-jack", "демо-валет", "demo-hearts", "демо-черви", "demo-spades", "демо-пики"),
    *("demo-clubs", "демо-трефы", "demo-diamonds", "демо-бубны"),
)
SCRIPT, BANNED = "demo-script", "demo-banned"

# Anyone may take such a name, but through the API nobody gets an account without a password.
_DEMO = (Q(username__startswith="demo-") | Q(username__startswith="демо-")) & Q(
    is_guest=False, is_staff=False, password__startswith=UNUSABLE_PASSWORD_PREFIX
)


def demo_players() -> QuerySet[Player]:
    return Player.objects.filter(_DEMO)


def real_players() -> QuerySet[Player]:
    """Operators do not count, so that `createsuperuser` may come first."""
    return Player.objects.exclude(_DEMO).exclude(is_staff=True)


def names(count: int) -> list[str]:
    """`count` names, of which the last two are the script and the player who gets banned."""
    usual = [
        f"{name}{number // len(_NAMES) or ''}"
        for number, name in enumerate(islice(cycle(_NAMES), count - 2))
    ]
    return [*usual, SCRIPT, BANNED]


def join(name: str, when: datetime) -> Player:
    return Player.objects.create_user(name, joined_at=when)
