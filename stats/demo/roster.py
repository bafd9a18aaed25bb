"""Who the demo players are, and how to tell them from real ones."""

from datetime import datetime
from itertools import cycle, islice

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db.models import Q, QuerySet

from kosynka.players.applications.groups import add_to_group
from kosynka.players.applications.players import put_player
from kosynka.players.applications.services import create_application
from kosynka.players.models import Application, Player

_NAMES = (
    *("demo-ace", "демо-туз", "demo-king", "демо-король", "demo-queen", "демо-дама"),
    *("demo-jack", "демо-валет", "demo-hearts", "демо-черви", "demo-spades", "демо-пики"),
    *("demo-clubs", "демо-трефы", "demo-diamonds", "демо-бубны"),
)
SCRIPT, BANNED = "demo-script", "demo-banned"
EXTERNAL_NAMES = ("Демо Туз Пик", "Demo Queen 🌸", "Демо Валет Треф")
GROUP = "demo-club"

# Whoever tries the service out leaves a guest in each browser that opens the game.
_MOST_OWN_GUESTS = 10

_NAMED_SO = Q(username__startswith="demo-") | Q(username__startswith="демо-")
# Demos from before `is_demo` have no mark. Anyone may take such a name, but through the API
# nobody gets an account without a password.
_UNMARKED = _NAMED_SO & Q(is_guest=False, password__startswith=UNUSABLE_PASSWORD_PREFIX)
_DEMO = Q(is_demo=True) | _UNMARKED


def demo_players() -> QuerySet[Player]:
    """But for any who have been made operators."""
    return Player.objects.filter(_DEMO, is_staff=False)


def demo_applications() -> QuerySet[Application]:
    return Application.objects.filter(is_demo=True)


def possible_leftovers() -> QuerySet[Player]:
    return Player.objects.filter(_NAMED_SO | Q(is_demo=True)).order_by("username")


def has_real_players() -> bool:
    """Operators do not count, so `createsuperuser` may come first; nor do a few nameless guests."""
    others = Player.objects.exclude(_DEMO).exclude(is_staff=True).exclude(application__is_demo=True)
    named = others.exclude(is_guest=True, username__startswith="guest-")
    return named.exists() or others[_MOST_OWN_GUESTS:].exists()


def names(count: int) -> list[str]:
    """`count` names, of which the last two are the script and the player who gets banned."""
    usual = [
        f"{name}{number // len(_NAMES) or ''}"
        for number, name in enumerate(islice(cycle(_NAMES), count - 2))
    ]
    return [*usual, SCRIPT, BANNED]


def join(name: str, when: datetime) -> Player:
    return Player.objects.create_user(name, joined_at=when, is_demo=True)


def make_application(when: datetime) -> list[Player]:
    """The demo's application, whose players are all in one group."""
    application, _key = create_application(
        "Demo portal", ["https://portal.example"], is_demo=True, created_at=when
    )
    for number, name in enumerate(EXTERNAL_NAMES, 1):
        player, _made = put_player(application, f"user-{number}", name)
        add_to_group(application, GROUP, player)
    application.players.update(joined_at=when, is_demo=True)
    return list(application.players.order_by("external_id"))
