"""A turn is one request's work on one game: lock, change, write."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from typing import TypeVar
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from games.models import Action, Game, Move, Status
from games.rules import Board, Step
from games.services import plans
from games.services.ending import end_game
from games.services.errors import BusyError, NoSuchGameError, RefusedError
from kosynka import sql
from kosynka.players.locking import hold_player
from kosynka.players.models import Player

Found = TypeVar("Found")

_SEARCH_ATTEMPTS = 10  # only the player's own other requests can make a search start again

# What play changes. None of these is indexed, so a move rewrites no index entry.
PLAY_FIELDS = (
    "version",
    "board_text",
    "moves",
    "undos",
    "hints",
    "hint_plan",
    "log_length",
    "line_top",
    "redo_top",
    "elapsed_ms",
    "heard_at",
    "sent_moves",
    "pauses",
    "plausible",
    "started_at",
)


@dataclass
class Turn:
    """A locked game, the one time at which everything in this turn happens, and the steps made."""

    game: Game
    now: datetime
    steps: list[Step] = field(default_factory=list)
    entries: list[Move] = field(default_factory=list)

    def resume_clock(self) -> None:
        if self.game.started_at and self.game.is_active:
            self.game.clock = self.game.clock.running(self.now)

    def record(self, action: Action, board: Board, step: Step) -> None:
        """Log `step`, which led to `board`, on top of the stack where it belongs."""
        game = self.game
        game.board = board
        game.started_at = game.started_at or self.now
        self.resume_clock()
        game.log_length += 1
        if action is Action.UNDO:
            below, game.redo_top = game.redo_top, game.log_length
            game.moves -= 1
            game.undos += 1
        else:
            below, game.line_top = game.line_top, game.log_length
            game.moves += 1
        if action in (Action.MOVE, Action.COLLECT):
            game.redo_top = 0
        if action in (Action.MOVE, Action.REDO):
            game.sent_moves += 1
        game.hint_plan = "" if action is Action.UNDO else plans.after(game.hint_plan, step.move)
        self.steps.append(step)
        self.entries.append(
            Move(
                game_id=game.id,
                seq=game.log_length,
                action=action,
                step_text=step.to_text(),
                below=below,
                at=self.now,
                elapsed_ms=game.elapsed_ms,
            )
        )

    def save(self) -> None:
        game = self.game
        if self.entries:
            game.version += 1
        if len(self.entries) == 1:
            sql.insert(self.entries[0])
        else:
            Move.objects.bulk_create(self.entries)
        game.plausible = game.is_plausible(self.now)
        sql.update(game, PLAY_FIELDS)
        if self.entries and game.board.is_won:
            end_game(game, Status.WON, self.now)


def find_game(player: Player, game_id: UUID) -> Game:
    clauses = "JOIN games_deal ON games_deal.id = deal_id WHERE games_game.id = %s"
    game = sql.first(Game, clauses, [game_id], related="deal")
    if game is None or game.player_id != player.id:
        raise NoSuchGameError
    return game


def check_version(game: Game, version: int | None) -> None:
    if version is not None and version != game.version:
        raise RefusedError("stale_version", game)


def check_active(game: Game) -> None:
    if not game.is_active:
        raise RefusedError("game_over", game)


@contextmanager
def locked_turn(player: Player, game_id: UUID, version: int | None = None) -> Iterator[Turn]:
    """A transaction on the game in any status. Every writer holds its player's lock."""
    with transaction.atomic():
        hold_player(player)
        game = find_game(player, game_id)
        check_version(game, version)
        yield Turn(game, timezone.now())


@contextmanager
def playing_turn(player: Player, game_id: UUID, version: int | None) -> Iterator[Turn]:
    """A turn in an active game, which sets the clock going and is saved unless it raises."""
    with locked_turn(player, game_id, version) as turn:
        check_active(turn.game)
        yield turn
        turn.resume_clock()
        turn.save()


@contextmanager
def searched_turn(
    player: Player, game_id: UUID, version: int | None, search: Callable[[Game], Found]
) -> Iterator[tuple[Turn, Found]]:
    """A locked turn and what `search`, run beforehand with no lock held, found for that version."""
    for _attempt in range(_SEARCH_ATTEMPTS):
        seen = find_game(player, game_id)
        check_version(seen, version)
        found = search(seen)
        with locked_turn(player, game_id, version) as turn:
            if turn.game.version == seen.version:
                yield turn, found
                return
    raise BusyError
