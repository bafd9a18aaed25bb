"""Who plays when."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from random import Random

from django.utils import timezone

from games.models import Status
from games.rules import Rules, Scoring
from games.services.ending import set_disqualified
from kosynka.players.bans import set_banned
from kosynka.players.models import Player
from stats.demo import roster
from stats.demo.contests import organise, take_part
from stats.demo.player import DemoPlayer

_DAY = timedelta(days=1)
# Every second player has one of these too, beside the plain game.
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
    outsiders = roster.make_application(first_day - timedelta(hours=7))
    cast = [_join(name, number, days, now) for number, name in enumerate(roster.names(count))]
    cast += [_cast(player, count + number, now) for number, player in enumerate(outsiders)]
    start = first_day - timedelta(hours=1)  # half the players have joined by then
    cup = organise(cast[0].player, "Demo cup", start, hours=6)
    league = organise(outsiders[0], "Демо-лига", max(start, now - _DAY), 7 * 24, roster.GROUP)
    for number, each in enumerate(cast):
        if number < count and each.player.joined_at <= start:
            take_part(each, cup)
        _play_past_days(each)
        if number >= count:
            take_part(each, league)
        # Everyone plays today, and every fifth is playing still.
        since = max(now - _midnight(now), timedelta(minutes=30))
        _sit_down(each, now - each.chance.uniform(0.3, 1) * since)
        if each.options and each.now < now:
            each.play_game(each.options)
        if number % 5 == 0:
            each.now = max(each.now, now - timedelta(seconds=40))
            while each.now < now:
                each.play_game()
        _rule_on(each.player)
        yield each.player


def _midnight(now: datetime) -> datetime:
    return now.replace(hour=0, minute=0, second=0, microsecond=0)


def _join(name: str, number: int, days: int, now: datetime) -> DemoPlayer:
    """Half were there from the start, and the others came later."""
    chance = Random(name)
    ago = days - 1 if number % 2 == 0 else chance.randrange(days)
    joined = _midnight(now) - ago * _DAY - timedelta(hours=chance.uniform(1, 6))
    return _cast(roster.join(name, joined), number, now)


def _cast(player: Player, number: int, now: datetime) -> DemoPlayer:
    chance = Random(number)
    return DemoPlayer(
        player,
        chance,
        pace_s=0.05 if player.username == roster.SCRIPT else chance.uniform(1.2, 4.5),
        carelessness=chance.choice([0, 0.01, 0.03]),
        draw_three=chance.choice([0.1, 0.3, 0.8]),
        options=None if number % 2 else _OPTIONS[number // 2 % len(_OPTIONS)],
        now=player.joined_at,
        until=now,
    )


def _play_past_days(each: DemoPlayer) -> None:
    chance, midnight = each.chance, _midnight(each.until)
    keenness, ago = chance.uniform(0.15, 0.5), (midnight - each.player.joined_at).days
    for day in range(ago, 0, -1):
        if day == ago or chance.random() < keenness:
            _sit_down(each, midnight - day * _DAY + chance.uniform(0.25, 0.95) * _DAY)


def _sit_down(each: DemoPlayer, start: datetime) -> None:
    each.now = max(each.now, start)
    for number in range(each.chance.randint(1, 3)):
        if each.now >= each.until:
            return
        if number == 0 and each.chance.random() < 0.4:
            each.play_daily_deal()
        else:
            each.play_game(each.options if each.chance.random() < 0.25 else None)


def _rule_on(player: Player) -> None:
    if player.username == roster.BANNED:
        set_banned(player, True)
    elif player.username == roster.SCRIPT:
        for game in player.games.filter(status=Status.WON).order_by("ended_at")[:2]:
            set_disqualified(game, True)
