"""Who plays when."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from random import Random

from django.utils import timezone
from kosynka.roster.services import set_banned

from games.models import Status
from games.services.ending import set_disqualified
from stats.demo import roster
from stats.demo.player import DemoPlayer

_DAY = timedelta(days=1)


def fill(count: int, days: int) -> Iterator[str]:
    """Play `count` players' games over the last `days` days. Yields each name when it is done."""
    now = timezone.now()
    midnight = now.replace(hour=0, minute=0, second=0, microsecond=0)
    for number, name in enumerate(roster.names(count)):
        chance = Random(number)
        # Half were there from the start, and the others came later.
        ago = days - 1 if number % 2 == 0 else chance.randrange(days)
        joined = midnight - ago * _DAY - timedelta(hours=chance.uniform(1, 6))
        demo_player = DemoPlayer(
            roster.join(name, joined),
            chance,
            pace_s=0.05 if name == roster.SCRIPT else chance.uniform(1.2, 4.5),
            carelessness=chance.choice([0, 0.01, 0.03]),
            draw_three=chance.choice([0.1, 0.3, 0.8]),
            now=joined,
            until=now,
        )
        keenness = chance.uniform(0.15, 0.5)
        for day in range(ago, 0, -1):
            if day == ago or chance.random() < keenness:
                _play_a_sitting(
                    demo_player, midnight - day * _DAY + chance.uniform(0.25, 0.95) * _DAY
                )
        # Everyone plays today, and every fifth is playing still.
        since = max(now - midnight, timedelta(minutes=30))
        _play_a_sitting(demo_player, now - chance.uniform(0.3, 1) * since)
        if number % 5 == 0:
            demo_player.now = max(demo_player.now, now - timedelta(seconds=40))
            while demo_player.now < now:
                demo_player.play_game(daily=False)
        _rule_on(demo_player)
        yield name


def _play_a_sitting(demo_player: DemoPlayer, start: datetime) -> None:
    demo_player.now = max(demo_player.now, start)
    for number in range(demo_player.chance.randint(1, 3)):
        if demo_player.now < demo_player.until:
            demo_player.play_game(daily=number == 0 and demo_player.chance.random() < 0.4)


def _rule_on(demo_player: DemoPlayer) -> None:
    player = demo_player.player
    if player.username == roster.BANNED:
        set_banned(player, True)
    elif player.username == roster.SCRIPT:
        for game in player.games.filter(status=Status.WON).order_by("ended_at")[:2]:
            set_disqualified(game, True)
