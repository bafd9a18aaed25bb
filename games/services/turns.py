"""A turn is one request's work on one locked game. No other code adds to a game's log.

A game remembers the idempotency keys of the latest requests that took effect, so that a repeat
changes nothing.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import NamedTuple, TypedDict
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from games import signals
from games.clock import current_time
from games.models import Action, Game, Move, Status
from games.rules import Board, Gesture, IllegalMoveError, Step, play, points, take_back
from games.rules import Move as FullMove
from games.rules.hints.advice import plan_after
from games.services import log
from games.services.ending import abandon_at_close, end_game
from games.services.errors import RefusedError
from games.services.history import stored_game
from games.services.judging import judge_if_ended
from kosynka import sql
from kosynka.errors import InvalidError
from kosynka.players.locking import hold_player
from kosynka.players.models import Player

_KEYS_REMEMBERED = 16
_COLUMNS = [field.attname for field in Game._meta.concrete_fields]


class IdempotencyKey(NamedTuple):
    route: str
    id: UUID | None


class StoredResult(TypedDict, total=False):
    """What a repeat needs, besides the game, to get the answer that the first request got."""

    index: int  # of the move at which `moves/` was refused
    why: str
    version: int  # of the game when a hint was given
    plan: str
    stuck: bool


def first_result_of(game: Game, key: IdempotencyKey | None) -> StoredResult | None:
    """None unless this request is a repeat. Raises `InvalidError` if another route had its id."""
    if key is None or key.id is None or key.id.hex not in game.request_ids:
        return None
    route, result = _remembered_requests(game)[key.id.hex]
    if route != key.route:
        raise InvalidError("request_id", _("That id was used for another request. Make a new one."))
    return result


def remember_request(game: Game, key: IdempotencyKey | None, result: StoredResult) -> None:
    """Set the game's column. It is saved with the request's other changes, or not at all."""
    if key and key.id:
        requests = _remembered_requests(game) | {key.id.hex: (key.route, result)}
        latest = dict(list(requests.items())[-_KEYS_REMEMBERED:])
        game.request_ids = json.dumps(latest, separators=(",", ":"))


def _remembered_requests(game: Game) -> dict[str, tuple[str, StoredResult]]:
    return dict(json.loads(game.request_ids or "{}"))


class Turn:
    """A locked game, the time of this request, and the steps that the request has made."""

    def __init__(self, game: Game, now: datetime, first_result: StoredResult | None = None) -> None:
        self.game, self.now = game, now
        self.first_result = first_result  # of the earlier request that this one repeats
        self.is_repeat = first_result is not None
        self.board = game.board  # copied to the game on saving, since that encodes it as text
        self.steps: list[Step] = []
        self._entries: list[Move] = []
        self._stored = vars(game).copy()

    def play(self, action: Action, move: Gesture | FullMove) -> None:
        """Make a new move, which clears what could be redone."""
        self._push(action, move)
        self.game.redo_top = 0

    def undo(self, count: int) -> None:
        game = self.game
        for entry in log.read_stack(game, game.line_top, count):
            step = entry.step
            self._record(Action.UNDO, take_back(self.board, step), step.inverse, game.redo_top)
            game.line_top, game.redo_top = entry.below, game.log_length
            game.score = entry.score_before
        game.moves -= count
        game.undos += count
        game.hint_plan = ""

    def redo(self) -> None:
        [undone] = log.read_stack(self.game, self.game.redo_top, 1)
        self._push(Action.REDO, undone.step.inverse.move)
        self.game.redo_top = undone.below

    def resume_clock(self) -> None:
        """The clock waits for the first move, unless it has run from the deal."""
        game = self.game
        if game.is_active and (game.log_length or game.heard_at):
            game.clock = game.clock.running(self.now)

    def give_up(self) -> None:
        end_game(self.game, Status.ABANDONED, self.now)
        self._signal_round_played()

    def save(self) -> None:
        """Write the new entries, and whichever of the game's columns have changed."""
        game = self.game
        if self._entries:
            game.board = self.board
            game.version += 1
            game.record_progress(game.score, self._entries[-1].elapsed_ms)
            log.append(self._entries)
        game.plausible = game.is_plausible(self.now)
        values = vars(game)
        if changed := tuple([name for name in _COLUMNS if values[name] != self._stored[name]]):
            sql.update(game, changed)
        if "version" in changed or "hints" in changed:
            self._signal_round_played()
        if self._entries and game.board.is_won:
            end_game(game, Status.WON, self.now)

    def _push(self, action: Action, move: Gesture | FullMove) -> None:
        game = self.game
        before, rules = self.board, game.rules
        try:
            board, step = play(before, move, rules)
        except IllegalMoveError as error:
            raise RefusedError(error.reason, game) from None
        self._record(action, board, step, game.line_top)
        game.line_top = game.log_length
        game.moves += 1
        game.sent_moves += action is not Action.COLLECT
        game.hint_plan = game.hint_plan and plan_after(game.hint_plan, step.move)
        if game.score is not None:
            game.score += points(before, step, rules, game.score)

    def _record(self, action: Action, board: Board, step: Step, below: int) -> None:
        game = self.game
        self.board = board
        game.log_length += 1
        if not self._entries:
            game.started_at = game.started_at or max(self.now, game.created_at)
            self.resume_clock()
        self.steps.append(step)
        self._entries.append(
            Move(
                game_id=game.id,
                seq=game.log_length,
                action=action,
                step_text=step.to_text(),
                below=below,
                at=self.now,
                elapsed_ms=game.elapsed_ms,
                score_before=game.score,
            )
        )

    def _signal_round_played(self) -> None:
        if self.game.is_contest:
            signals.round_played.send(Game, game=self.game)


def check_version(game: Game, version: int | None) -> None:
    if version is not None and version != game.version:
        raise RefusedError("stale_version", game)


def check_active(game: Game) -> None:
    if not game.is_active:
        raise RefusedError("game_over", game)


def check_allowed(game: Game, is_allowed: bool) -> None:
    if not is_allowed:
        raise RefusedError("not_allowed", game)


@contextmanager
def locked_turn(
    player: Player, game_id: UUID, version: int | None = None, key: IdempotencyKey | None = None
) -> Iterator[Turn]:
    """Lock the game's player, and read the game. If `turn.is_repeat`, change nothing."""
    while True:
        with transaction.atomic():
            hold_player(player)
            game, now = stored_game(player, game_id), current_time()
            game.player = player  # saves the signals' receivers a query
            if game.is_overdue(now):
                abandon_at_close(game)  # in its own transaction, since the turn may be refused
                continue
            turn = Turn(game, now, first_result_of(game, key))
            if not turn.is_repeat:
                check_version(game, version)
                remember_request(game, key, {})
            yield turn
            break
    judge_if_ended(game)


@contextmanager
def playing_turn(
    player: Player, game_id: UUID, version: int | None, key: IdempotencyKey | None = None
) -> Iterator[Turn]:
    """A turn in an active game. It starts the clock and is saved, unless it raises or repeats."""
    with locked_turn(player, game_id, version, key) as turn:
        if not turn.is_repeat:
            check_active(turn.game)
        yield turn
        if not turn.is_repeat:
            turn.resume_clock()
            turn.save()
