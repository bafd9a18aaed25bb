"""Made-up players and their games, so that a new install has charts and leaderboards to show."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from itertools import cycle, islice
from random import Random

from django.db import transaction
from django.utils import timezone

from games.clock import time_from
from games.contests.models import Contest
from games.contests.services.creation import create_contest
from games.contests.services.entry import deal_round
from games.contests.services.terms import Terms
from games.models import Action, Deal, Game, Kind, Status
from games.rules import ALL_CARDS, Move, Rules, Scoring, can_finish, play_line
from games.rules.cards import pack
from games.rules.hints import advise
from games.services import playing
from games.services.dealing import new_game, start_game
from games.services.ending import set_disqualified
from games.services.hints import give_hint
from games.services.judging import judge_due
from games.services.turns import playing_turn
from kosynka.players.applications.groups import add_to_group
from kosynka.players.applications.players import put_player
from kosynka.players.applications.services import create_application
from kosynka.players.bans import set_banned
from kosynka.players.callers import Caller
from kosynka.players.days import day_start, world_day, world_zone
from kosynka.players.models import Player
from stats.metrics import FEWEST_RATED_GAMES

_NAMES = (
    *("demo-ace", "демо-туз", "demo-king", "демо-король", "demo-queen", "демо-дама"),
    *("demo-jack", "демо-валет", "demo-hearts", "демо-черви", "demo-spades", "демо-пики"),
    *("demo-clubs", "демо-трефы", "demo-diamonds", "демо-бубны"),
)
SCRIPT, BANNED = "demo-script", "demo-banned"
EXTERNAL_NAMES = ("Демо Туз Пик", "Demo Queen 🌸", "Демо Валет Треф")
GROUP = "demo-club"

_DAY = timedelta(days=1)
# Every second player also plays by one of these rules.
_OPTIONS = (
    Rules(1, scoring=Scoring.STANDARD),
    Rules(3, scoring=Scoring.VEGAS),
    Rules(1, 3, Scoring.STANDARD),
    Rules(1, scoring=Scoring.VEGAS),
    Rules(3, 3),
)

_Plan = list[Move]
_TimedMove = tuple[datetime, Move]


@dataclass
class DemoPlayer:
    """Plays real games through the services, with a simulated clock."""

    player: Player
    random: Random
    pace_s: float  # seconds for a move
    carelessness: float  # the chance, at each new plan, of an undo and of a hint
    draw_three: float  # the share of their games that are draw three
    options: Rules | None  # a scoring or a pass limit that they like
    now: datetime
    until: datetime  # the real present: a game that reaches it stays active
    cheats: bool = False  # plays the solver's line, which knows every card

    def play_game(self, rules: Rules | None = None) -> None:
        """Play a new deal, by default with no score and no pass limit."""
        self.play(partial(self._deal, rules or self._plain_rules()))

    def play_rated_game(self) -> None:
        rules = Rules(3 if self.draw_three > 0.5 else 1)
        self.play(lambda: start_game(self.player, self._random_deal(rules), rated=True))

    def play_daily_deal(self) -> None:
        self.play(lambda: new_game(self.player, self._plain_rules(), kind=Kind.DAILY))

    def play(self, deal: Callable[[], tuple[Game, bool]]) -> None:
        with time_from(lambda: self.now):
            game, _is_new = deal()
            patience = self.random.choice([25, 60, *[1000] * 8])
            plans = (self.cheats and _solver_plans(game)) or list(_hint_plans(game, patience))
            # One transaction, not one for each move: the disk would take most of the time.
            with transaction.atomic():
                self._play_out(game, plans)
            judge_due(self.player.games.all())
        self._wait(20)

    def _plain_rules(self) -> Rules:
        return Rules(3 if self.random.random() < self.draw_three else 1)

    def _deal(self, rules: Rules) -> tuple[Game, bool]:
        deal, kind = self._random_deal(rules), self.random.random()
        if kind < 0.04:
            return new_game(self.player, rules, deal.cards)
        if kind < 0.2 and rules.passes is None:
            return new_game(self.player, rules, kind=Kind.WINNABLE)
        return start_game(self.player, deal, practice=kind > 0.97)

    def _random_deal(self, rules: Rules) -> Deal:
        deck = tuple(self.random.sample(ALL_CARDS, len(ALL_CARDS)))
        return Deal.under(rules, owner=self.player, kind=Kind.RANDOM, deck=pack(deck))

    def _play_out(self, game: Game, plans: list[_Plan]) -> None:
        moves: list[_TimedMove] = []
        carelessness = 0 if game.rated else self.carelessness
        for plan in plans:
            self._wait(self.pace_s)
            if self.now == self.until:
                self._send(game, moves)
                return
            if game.deal.allows_hints and self.random.random() < carelessness:
                game = self._send(game, moves)
                give_hint(self.player, game.id)
            moves += [self._timed(move) for move in plan]
            takes_back = self.random.random() < carelessness
            if takes_back and (game := self._send(game, moves)).is_active:
                self._wait(self.pace_s)
                playing.undo(self.player, game.id)
                moves.append(self._timed(plan[-1]))
        if (game := self._send(game, moves)).is_active:
            end = playing.auto_collect if can_finish(game.board, game.rules) else playing.abandon
            end(self.player, game.id)

    def _timed(self, move: Move) -> _TimedMove:
        self._wait(self.pace_s if move.card else self.pace_s / 2)
        return self.now, move

    def _send(self, game: Game, moves: list[_TimedMove]) -> Game:
        """Play and clear `moves`, each at its own time. One turn for all is much faster."""
        if not moves:
            return game
        with playing_turn(self.player, game.id, None) as turn:
            for moment, move in moves:
                turn.now = moment
                turn.resume_clock()
                turn.play(Action.MOVE, move)
        moves.clear()
        return turn.game

    def _wait(self, seconds: float) -> None:
        pause = timedelta(seconds=seconds * self.random.lognormvariate(0, 0.5))
        self.now = min(self.now + pause, self.until)


def _hint_plans(game: Game, patience: int) -> Iterator[_Plan]:
    """The plain hints, until the cards can be collected, none is left, or `patience` moves."""
    board, rules = game.board, game.rules
    while patience > 0 and not can_finish(board, rules) and (plan := advise(board, rules).plan):
        yield (moves := [hint.move for hint in plan])
        board, _ = play_line(board, moves, rules)
        patience -= len(plan)


def _solver_plans(game: Game) -> list[_Plan]:
    """A winning line for a daily deal, if the solver finds one."""
    from games.solver.solving import solve  # imported late, because Numba loads slowly

    solution = solve(game.board, game.rules).solution if game.kind == Kind.DAILY else None
    return [list(solution)] if solution else []


def fill(count: int, days: int) -> Iterator[Player]:
    """Play `count` players' games over the last `days` days, and those of an application.

    Yields each player when they are done.
    """
    now = timezone.now()
    first_day = _midnight(now) - (days - 1) * _DAY
    members = _make_application(first_day - timedelta(hours=7))
    players = [_join(name, number, days, now) for number, name in enumerate(usernames(count))]
    players += [_demo_player(player, count + number, now) for number, player in enumerate(members)]
    start = first_day - timedelta(hours=1)  # half the players have joined by then
    cup = _organise(players[0].player, "Demo cup", start, hours=6)
    league = _organise(members[0], "Демо-лига", max(start, now - _DAY), 7 * 24, GROUP)
    for number, demo in enumerate(players):
        if number < count and demo.player.joined_at <= start:
            _take_part(demo, cup)
        _play_past_days(demo)
        if number % 3 == 0 and number < count:
            _play_rated_games(demo)
        if number >= count:
            _take_part(demo, league)
        # Everyone plays today, and every fifth is playing still.
        since = max(now - _midnight(now), timedelta(minutes=30))
        _play_session(demo, now - demo.random.uniform(0.3, 1) * since)
        if demo.options and demo.now < now:
            demo.play_game(demo.options)
        if number % 5 == 0:
            demo.now = max(demo.now, now - timedelta(seconds=40))
            while demo.now < now:
                demo.play_game()
        _apply_rulings(demo.player)
        yield demo.player


def usernames(count: int) -> list[str]:
    """`count` names, of which the last two are the script and the player who gets banned."""
    usual = [
        f"{name}{number // len(_NAMES) or ''}"
        for number, name in enumerate(islice(cycle(_NAMES), count - 2))
    ]
    return [*usual, SCRIPT, BANNED]


def _make_application(when: datetime) -> list[Player]:
    """The demo's application, whose players are all in one group."""
    application, _key = create_application(
        "Demo portal", ["https://portal.example"], is_demo=True, created_at=when
    )
    for number, name in enumerate(EXTERNAL_NAMES, 1):
        player, _made = put_player(application, f"user-{number}", name)
        add_to_group(application, GROUP, player)
    application.players.update(joined_at=when, is_demo=True)
    return list(application.players.order_by("external_id"))


def _midnight(now: datetime) -> datetime:
    zone = world_zone(None)
    return day_start(world_day(now, zone), zone)


def _join(name: str, number: int, days: int, now: datetime) -> DemoPlayer:
    """The script and half of the players join before the first day, and the others later."""
    random = Random(name)
    ago = days - 1 if number % 2 == 0 or name == SCRIPT else random.randrange(days)
    joined = _midnight(now) - ago * _DAY - timedelta(hours=random.uniform(1, 6))
    player = Player.objects.create_user(name, joined_at=joined, is_demo=True)
    return _demo_player(player, number, now)


def _demo_player(player: Player, number: int, now: datetime) -> DemoPlayer:
    random = Random(number)
    return DemoPlayer(
        player,
        random,
        pace_s=0.05 if player.username == SCRIPT else random.uniform(1.2, 4.5),
        carelessness=random.choice([0, 0.01, 0.03]),
        draw_three=random.choice([0.1, 0.3, 0.8]),
        options=None if number % 2 else _OPTIONS[number // 2 % len(_OPTIONS)],
        now=player.joined_at,
        until=now,
        cheats=player.username == SCRIPT,
    )


def _play_past_days(demo: DemoPlayer) -> None:
    random, midnight = demo.random, _midnight(demo.until)
    days_played, ago = random.uniform(0.15, 0.5), (midnight - demo.player.joined_at).days
    for day in range(ago, 0, -1):
        start = midnight - day * _DAY + random.uniform(0.25, 0.95) * _DAY
        if demo.cheats:
            demo.now = max(demo.now, start)
            demo.play_daily_deal()
        if day == ago or random.random() < days_played:
            _play_session(demo, start)


def _play_rated_games(demo: DemoPlayer) -> None:
    """Enough for a place on the skill leaderboard, played last night."""
    demo.now = max(demo.now, _midnight(demo.until) - timedelta(hours=4))
    for _ in range(FEWEST_RATED_GAMES):
        if demo.now < demo.until:
            demo.play_rated_game()


def _play_session(demo: DemoPlayer, start: datetime) -> None:
    demo.now = max(demo.now, start)
    for number in range(demo.random.randint(1, 3)):
        if demo.now >= demo.until:
            return
        if number == 0 and demo.random.random() < 0.4:
            demo.play_daily_deal()
        else:
            demo.play_game(demo.options if demo.random.random() < 0.25 else None)


def _apply_rulings(player: Player) -> None:
    if player.username == BANNED:
        set_banned(player, True)
    elif player.username == SCRIPT:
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
            entrant.play(partial(deal_round, entrant.player, contest, number))
