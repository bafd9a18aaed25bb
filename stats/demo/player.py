"""A demo player, who plays real games through the services, with a simulated clock."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from random import Random

from django.db import transaction

from games.clock import time_from
from games.models import Action, Deal, Game, Kind
from games.rules import ALL_CARDS, Move, Rules, can_finish, play_line
from games.rules.cards import pack
from games.rules.hints import advise
from games.services import playing
from games.services.dealing import new_game, start_game
from games.services.hints import give_hint
from games.services.judging import judge_due
from games.services.locking import playing_turn
from kosynka.players.models import Player

_Plan = list[Move]
_TimedMove = tuple[datetime, Move]


@dataclass
class DemoPlayer:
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
        self.play(lambda: start_game(self.player, self._random_deal(rules), rated=True)[0])

    def play_daily_deal(self) -> None:
        self.play(lambda: new_game(self.player, self._plain_rules(), kind=Kind.DAILY)[0])

    def play(self, deal: Callable[[], Game]) -> None:
        with time_from(lambda: self.now):
            game = deal()
            patience = self.random.choice([25, 60, *[1000] * 8])
            plans = (self.cheats and _solver_plans(game)) or list(_hint_plans(game, patience))
            # One transaction, not one for each move: the disk would take most of the time.
            with transaction.atomic():
                self._play_out(game, plans)
            judge_due(self.player.games.all())
        self._wait(20)

    def _plain_rules(self) -> Rules:
        return Rules(3 if self.random.random() < self.draw_three else 1)

    def _deal(self, rules: Rules) -> Game:
        deal, kind = self._random_deal(rules), self.random.random()
        if kind < 0.04:
            return new_game(self.player, rules, deal.cards)[0]
        if kind < 0.2 and rules.passes is None:
            return new_game(self.player, rules, kind=Kind.WINNABLE)[0]
        return start_game(self.player, deal, practice=kind > 0.97)[0]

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
