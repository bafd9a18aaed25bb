"""Moves, undo, redo, auto-collect, the clock, and giving up.

Each function returns its finished `Turn`, or raises `RefusedError` or `NoSuchGameError`.
"""

from collections.abc import Sequence
from typing import Literal
from uuid import UUID

from games.limits import GameLimit
from games.models import Action
from games.rules import Gesture, Move, finishing_moves, safe_moves
from games.services.allowance import pay_for_bulk, pay_for_steps
from games.services.errors import RefusedError
from games.services.locking import check_active, check_allowed, locked_turn, playing_turn
from games.services.turns import Turn
from kosynka.http.limits.counters import spend
from kosynka.players.models import Player


def make_move(
    player: Player, game_id: UUID, move: Gesture | Move, version: int | None = None
) -> Turn:
    with playing_turn(player, game_id, version) as turn:
        _check_room(turn)
        pay_for_steps(turn.game, 1)
        turn.play(Action.MOVE, move)
    return turn


def make_moves(
    player: Player, game_id: UUID, moves: Sequence[Gesture | Move], version: int | None = None
) -> Turn:
    """Moves before a refused one stay played: rolling back would show cards for free."""
    spend(GameLimit.MOVES, player.pk, len(moves))
    refusal = None
    with playing_turn(player, game_id, version) as turn:
        pay_for_steps(turn.game, len(moves))
        for index, move in enumerate(moves):
            try:
                if turn.board.is_won:
                    raise RefusedError("game_over", turn.game)
                _check_room(turn)
                turn.play(Action.MOVE, move)
            except RefusedError as error:
                refusal = RefusedError(error.why, turn.game, turn.steps, index)
                if index == 0:
                    raise refusal from None
                break
    if refusal:
        raise refusal
    return turn


def undo(
    player: Player, game_id: UUID, to_move: int | None = None, version: int | None = None
) -> Turn:
    """Take back one move, or as many as leave the count at `to_move`."""
    with playing_turn(player, game_id, version) as turn:
        game = turn.game
        check_allowed(game, game.deal.allows_undo)
        count = 1 if to_move is None else game.moves - to_move
        if not 0 < count <= game.moves:
            raise RefusedError("nothing_to_undo", game)
        pay_for_bulk(game, count)
        turn.undo(count)
    return turn


def redo(player: Player, game_id: UUID, version: int | None = None) -> Turn:
    with playing_turn(player, game_id, version) as turn:
        game = turn.game
        check_allowed(game, game.deal.allows_undo)
        if not game.redo_top:
            raise RefusedError("nothing_to_redo", game)
        _check_room(turn)
        pay_for_steps(game, 1)
        turn.redo()
    return turn


def auto_collect(
    player: Player,
    game_id: UUID,
    mode: Literal["finish", "safe"] = "finish",
    version: int | None = None,
) -> Turn:
    with playing_turn(player, game_id, version) as turn:
        game = turn.game
        if mode == "safe":
            _check_room(turn)
        moves = (safe_moves if mode == "safe" else finishing_moves)(game.board, game.rules)
        if moves is None:
            raise RefusedError("cannot_collect", game)
        pay_for_bulk(game, len(moves))
        for move in moves:
            turn.play(Action.COLLECT, move)
    return turn


def pause(player: Player, game_id: UUID) -> Turn:
    with locked_turn(player, game_id) as turn:
        game = turn.game
        if game.heard_at and game.deal.allows_pause:
            game.clock = game.clock.stopped(turn.now)
            game.pauses += 1
            turn.save()
    return turn


def resume(player: Player, game_id: UUID) -> Turn:
    with locked_turn(player, game_id) as turn:
        turn.resume_clock()
        turn.save()
    return turn


def abandon(player: Player, game_id: UUID, version: int | None = None) -> Turn:
    with locked_turn(player, game_id, version) as turn:
        check_active(turn.game)
        turn.give_up()
    return turn


def _check_room(turn: Turn) -> None:
    if turn.game.is_log_full:
        raise RefusedError("log_full", turn.game)
