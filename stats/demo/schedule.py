"""Who plays when, in ordinary games and in the demo's two contests."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import partial
from random import Random

from django.utils import timezone

from games.clock import time_from
from games.contests.models import Contest
from games.contests.services.creation import create_contest
from games.contests.services.entry import deal_round
from games.contests.services.terms import Terms
from games.models import Game, Status
from games.rules import Rules, Scoring
from games.services.ending import set_disqualified
from kosynka.players.bans import set_banned
from kosynka.players.callers import Caller
from kosynka.players.days import day_start, world_day, world_zone
from kosynka.players.models import Player
from stats.demo import roster
from stats.demo.player import DemoPlayer
from stats.metrics import FEWEST_RATED_GAMES

_DAY = timedelta(days=1)
# Every second player also plays by one of these rules.
_OPTIONS = (
    Rules(1, scoring=Scoring.STANDARD),
    Rules(3, scoring=Scoring.VEGAS),
    Rules(1, 3, Scoring.STANDARD),
    Rules(1, scoring=Scoring.VEGAS),
    Rules(3, 3),
)


def fill(count: int, days: int) -> Iterator[Player]:
    """Play `count` players' games over the last `days` days, and those of an application.

    Yields each player when they are done.
    """
    now = timezone.now()
    first_day = _midnight(now) - (days - 1) * _DAY
    members = roster.make_application(first_day - timedelta(hours=7))
    players = [_join(name, number, days, now) for number, name in enumerate(roster.names(count))]
    players += [_demo_player(player, count + number, now) for number, player in enumerate(members)]
    start = first_day - timedelta(hours=1)  # half the players have joined by then
    cup = _organise(players[0].player, "Demo cup", start, hours=6)
    league = _organise(members[0], "Демо-лига", max(start, now - _DAY), 7 * 24, roster.GROUP)
    for number, each in enumerate(players):
        if number < count and each.player.joined_at <= start:
            _take_part(each, cup)
        _play_past_days(each)
        if number % 3 == 0 and number < count:
            _play_rated_games(each)
        if number >= count:
            _take_part(each, league)
        # Everyone plays today, and every fifth is playing still.
        since = max(now - _midnight(now), timedelta(minutes=30))
        _play_session(each, now - each.random.uniform(0.3, 1) * since)
        if each.options and each.now < now:
            each.play_game(each.options)
        if number % 5 == 0:
            each.now = max(each.now, now - timedelta(seconds=40))
            while each.now < now:
                each.play_game()
        _apply_rulings(each.player)
        yield each.player


def _midnight(now: datetime) -> datetime:
    zone = world_zone(None)
    return day_start(world_day(now, zone), zone)


def _join(name: str, number: int, days: int, now: datetime) -> DemoPlayer:
    """The script and half of the players join before the first day, and the others later."""
    random = Random(name)
    ago = days - 1 if number % 2 == 0 or name == roster.SCRIPT else random.randrange(days)
    joined = _midnight(now) - ago * _DAY - timedelta(hours=random.uniform(1, 6))
    return _demo_player(roster.join(name, joined), number, now)


def _demo_player(player: Player, number: int, now: datetime) -> DemoPlayer:
    random = Random(number)
    return DemoPlayer(
        player,
        random,
        pace_s=0.05 if player.username == roster.SCRIPT else random.uniform(1.2, 4.5),
        carelessness=random.choice([0, 0.01, 0.03]),
        draw_three=random.choice([0.1, 0.3, 0.8]),
        options=None if number % 2 else _OPTIONS[number // 2 % len(_OPTIONS)],
        now=player.joined_at,
        until=now,
        cheats=player.username == roster.SCRIPT,
    )


def _play_past_days(each: DemoPlayer) -> None:
    random, midnight = each.random, _midnight(each.until)
    days_played, ago = random.uniform(0.15, 0.5), (midnight - each.player.joined_at).days
    for day in range(ago, 0, -1):
        start = midnight - day * _DAY + random.uniform(0.25, 0.95) * _DAY
        if each.cheats:
            each.now = max(each.now, start)
            each.play_daily_deal()
        if day == ago or random.random() < days_played:
            _play_session(each, start)


def _play_rated_games(each: DemoPlayer) -> None:
    """Enough for a place on the skill leaderboard, played last night."""
    each.now = max(each.now, _midnight(each.until) - timedelta(hours=4))
    for _ in range(FEWEST_RATED_GAMES):
        if each.now < each.until:
            each.play_rated_game()


def _play_session(each: DemoPlayer, start: datetime) -> None:
    each.now = max(each.now, start)
    for number in range(each.random.randint(1, 3)):
        if each.now >= each.until:
            return
        if number == 0 and each.random.random() < 0.4:
            each.play_daily_deal()
        else:
            each.play_game(each.options if each.random.random() < 0.25 else None)


def _apply_rulings(player: Player) -> None:
    if player.username == roster.BANNED:
        set_banned(player, True)
    elif player.username == roster.SCRIPT:
        for game in player.games.filter(status=Status.WON).order_by("ended_at")[:2]:
            set_disqualified(game, True)


def _organise(
    organiser: Player, name: str, start: datetime, hours: int, group: str = ""
) -> Contest:
    with time_from(lambda: start):
        caller = Caller(player=organiser, world=organiser.application_id)
        end = start + timedelta(hours=hours)
        return create_contest(caller, Terms(name=name, rounds=2, group=group, ends_at=end))[0]


def _take_part(entrant: DemoPlayer, contest: Contest) -> None:
    entrant.now = max(entrant.now, contest.starts_at)
    for number in range(1, contest.rounds + 1):
        if entrant.now < entrant.until:
            entrant.play(partial(_deal_round, entrant.player, contest, number))


def _deal_round(player: Player, contest: Contest, number: int) -> Game:
    return deal_round(player, contest, number)[0]
