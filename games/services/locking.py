"""The transactions in which turns are taken. Every writer holds its player's lock."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction

from games.models import Game
from games.services.ending import abandon_at_close
from games.services.errors import RefusedError
from games.services.history import stored_game
from games.services.timing import current_time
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
def locked_turn(player: Player, game_id: UUID, version: int | None = None) -> Iterator[Turn]:
    """A transaction on the game in any status."""
    while True:
        with transaction.atomic():
            hold_player(player)
            game, now = stored_game(player, game_id), current_time()
            game.player = player  # saves the signals' receivers a query
            if not game.is_overdue(now):
                check_version(game, version)
                yield Turn(game, now)
                return
            abandon_at_close(game)  # committed apart, as the turn may well be refused


@contextmanager
def playing_turn(player: Player, game_id: UUID, version: int | None) -> Iterator[Turn]:
    """A turn in an active game, which sets the clock going and is saved unless it raises."""
    with locked_turn(player, game_id, version) as turn:
        check_active(turn.game)
        yield turn
        turn.resume_clock()
        turn.save()
