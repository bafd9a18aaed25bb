"""The demo's contests: one that is over, and one that the application's group is playing."""

from datetime import datetime, timedelta
from functools import partial

from django.db.models import QuerySet

from games.contests.models import Contest
from games.contests.services.creation import create_contest
from games.contests.services.entry import deal_round
from games.models import Game
from games.contests.services.terms import Terms
from games.services.timing import time_from
from kosynka.players.callers import Caller
from kosynka.players.models import Player
from stats.demo.player import DemoPlayer


def demo_contests() -> QuerySet[Contest]:
    """An application's go with it."""
    return Contest.objects.filter(organiser__is_demo=True, application=None)


def organise(organiser: Player, name: str, start: datetime, hours: int, group: str = "") -> Contest:
    with time_from(lambda: start):
        caller = Caller(player=organiser, world=organiser.application_id)
        end = start + timedelta(hours=hours)
        return create_contest(caller, Terms(name=name, rounds=2, group=group, ends_at=end))[0]


def take_part(entrant: DemoPlayer, contest: Contest) -> None:
    entrant.now = max(entrant.now, contest.starts_at)
    for number in range(1, contest.rounds + 1):
        if entrant.now < entrant.until:
            entrant.play(partial(_deal, entrant.player, contest, number))


def _deal(player: Player, contest: Contest, number: int) -> Game:
    return deal_round(player, contest, number)[0]
