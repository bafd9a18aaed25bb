"""The transactions in which a game is changed. Each locks the player's row first."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction

from games.clock import current_time
from games.models import Game
from games.services.ending import abandon_at_close
from games.services.errors import RefusedError
from games.services.history import stored_game
from games.services.judging import judge_if_ended
from games.services.retries import IdempotencyKey, recall, remember
from games.services.turns import Turn
from kosynka.players.locking import hold_player
from kosynka.players.models import Player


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
    """Lock the game, active or ended. If `turn.is_repeat`, the caller must change nothing."""
    while True:
        with transaction.atomic():
            hold_player(player)
            game, now = stored_game(player, game_id), current_time()
            game.player = player  # saves the signals' receivers a query
            if game.is_overdue(now):
                abandon_at_close(game)  # in its own transaction, since the turn may be refused
                continue
            turn = Turn(game, now, recall(game, key))
            if not turn.is_repeat:
                check_version(game, version)
                remember(game, key, {})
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
