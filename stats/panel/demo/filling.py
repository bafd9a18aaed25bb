"""Who plays when."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from random import Random

from django.utils import timezone

from games.models import Status
from games.services.ending import set_disqualified
from kosynka.players.services import set_banned
from stats.panel.demo import players
from stats.panel.demo.playing import Sitter

_DAY = timedelta(days=1)


def fill(count: int, days: int) -> Iterator[str]:
    """Play `count` players' games over the last `days` days. Yields each name when it is done."""
    now = timezone.now()
    midnight = now.replace(hour=0, minute=0, second=0, microsecond=0)
    for number, name in enumerate(players.names(count)):
        chance = Random(number)
        # Half were there from the start, and the others came later.
        ago = days - 1 if number % 2 == 0 else chance.randrange(days)
        joined = midnight - ago * _DAY - timedelta(hours=chance.uniform(1, 6))
        sitter = Sitter(
            players.join(name, joined),
            chance,
            pace_s=0.05 if name == players.SCRIPT else chance.uniform(1.2, 4.5),
            carelessness=chance.choice([0, 0.01, 0.03]),
            draw_three=chance.choice([0.1, 0.3, 0.8]),
            now=joined,
            until=now,
        )
        keenness = chance.uniform(0.15, 0.5)
        for day in range(ago, 0, -1):
            if day == ago or chance.random() < keenness:
                _sit(sitter, midnight - day * _DAY + chance.uniform(0.25, 0.95) * _DAY)
        # Everyone plays today, and every fifth is playing still.
        since = max(now - midnight, timedelta(minutes=30))
        _sit(sitter, now - chance.uniform(0.3, 1) * since)
        if number % 5 == 0:
            sitter.now = max(sitter.now, now - timedelta(seconds=40))
            while sitter.now < now:
                sitter.play_game(daily=False)
        _rule_on(sitter)
        yield name


def _sit(sitter: Sitter, start: datetime) -> None:
    sitter.now = max(sitter.now, start)
    for number in range(sitter.chance.randint(1, 3)):
        if sitter.now < sitter.until:
            sitter.play_game(daily=number == 0 and sitter.chance.random() < 0.4)


def _rule_on(sitter: Sitter) -> None:
    player = sitter.player
    if player.username == players.BANNED:
        set_banned(player, True)
    elif player.username == players.SCRIPT:
        for game in player.games.filter(status=Status.WON).order_by("ended_at")[:2]:
            set_disqualified(game, True)
