"""Who the demo players are, and how to tell them from real ones."""

from datetime import datetime
from itertools import cycle, islice

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db.models import Q, QuerySet

from games.contests.models import Contest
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
_MOST_TRIAL_GUESTS = 10

_HAS_DEMO_NAME = Q(username__startswith="demo-") | Q(username__startswith="демо-")
# The first release did not set `is_demo`. Its demo players are known by their names and by having
# no password, which is impossible for an account made through the API.
_UNMARKED = _HAS_DEMO_NAME & Q(is_guest=False, password__startswith=UNUSABLE_PASSWORD_PREFIX)
_DEMO = Q(is_demo=True) | _UNMARKED


def demo_players() -> QuerySet[Player]:
    """Except any who have been made operators."""
    return Player.objects.filter(_DEMO, is_staff=False)


def demo_applications() -> QuerySet[Application]:
    return Application.objects.filter(is_demo=True)


def demo_contests() -> QuerySet[Contest]:
    """The public ones. The demo application's contests are deleted with the application."""
    return Contest.objects.filter(organiser__is_demo=True, application=None)


def possible_leftovers() -> QuerySet[Player]:
    """Players who look like the demo's, to report after `demo_players` have been removed."""
    return Player.objects.filter(_HAS_DEMO_NAME | Q(is_demo=True)).order_by("username")


def has_real_players() -> bool:
    """Operators do not count, so `createsuperuser` may come first; nor do a few guests."""
    others = Player.objects.exclude(_DEMO).exclude(is_staff=True).exclude(application__is_demo=True)
    named = others.exclude(is_guest=True, username__startswith="guest-")
    return named.exists() or others[_MOST_TRIAL_GUESTS:].exists()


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
