"""Moves, undo, redo, auto-collect, the clock, and giving up.

Each function returns its finished `Turn`, or raises `RefusedError` or `NoSuchGameError`. One that
is given the `request_id` of an earlier call changes nothing, and its turn has `is_repeat` set.
"""

from collections.abc import Sequence
from datetime import timedelta
from typing import Literal
from uuid import UUID

from games.models import Action
from games.rules import Gesture, Move, finishing_moves, safe_moves
from games.services.allowance import pay_for_bulk, pay_for_steps, paying_for_moves
from games.services.errors import RefusedError, refusal_named
from games.services.turns import (
    IdempotencyKey,
    StoredResult,
    Turn,
    check_active,
    check_allowed,
    locked_turn,
    playing_turn,
    remember_request,
)
from kosynka.players.models import Player


def make_move(
    player: Player,
    game_id: UUID,
    move: Gesture | Move,
    version: int | None = None,
    request_id: UUID | None = None,
) -> Turn:
    with playing_turn(player, game_id, version, IdempotencyKey("move", request_id)) as turn:
        if not turn.is_repeat:
            _check_log_not_full(turn)
            pay_for_steps(turn.game, 1)
            turn.play(Action.MOVE, move)
    return turn


def make_moves(
    player: Player,
    game_id: UUID,
    moves: Sequence[Gesture | Move],
    version: int | None = None,
    request_id: UUID | None = None,
) -> Turn:
    """Moves before a refused one stay played: rolling back would show cards for free."""
    key = IdempotencyKey("moves", request_id)
    with playing_turn(player, game_id, version, key) as turn:
        result = turn.first_result
        if result is None:
            with paying_for_moves(turn.game, len(moves)):
                result = _play_until_refused(turn, moves)
            remember_request(turn.game, key, result)
    if result:
        why = refusal_named(result["why"])
        raise RefusedError(why, turn.game, turn.steps, result["index"], turn.is_repeat)
    return turn


def undo(
    player: Player,
    game_id: UUID,
    to_move: int | None = None,
    version: int | None = None,
    request_id: UUID | None = None,
) -> Turn:
    """Take back one move, or as many as leave the count at `to_move`."""
    with playing_turn(player, game_id, version, IdempotencyKey("undo", request_id)) as turn:
        if not turn.is_repeat:
            game = turn.game
            check_allowed(game, game.deal.allows_undo)
            count = 1 if to_move is None else game.moves - to_move
            if not 0 < count <= game.moves:
                raise RefusedError("nothing_to_undo", game)
            pay_for_bulk(game, count)
            turn.undo(count)
    return turn


def redo(
    player: Player, game_id: UUID, version: int | None = None, request_id: UUID | None = None
) -> Turn:
    with playing_turn(player, game_id, version, IdempotencyKey("redo", request_id)) as turn:
        if not turn.is_repeat:
            game = turn.game
            check_allowed(game, game.deal.allows_undo)
            if not game.redo_top:
                raise RefusedError("nothing_to_redo", game)
            _check_log_not_full(turn)
            pay_for_steps(game, 1)
            turn.redo()
    return turn


def auto_collect(
    player: Player,
    game_id: UUID,
    mode: Literal["finish", "safe"] = "finish",
    version: int | None = None,
    request_id: UUID | None = None,
) -> Turn:
    with playing_turn(player, game_id, version, IdempotencyKey("collect", request_id)) as turn:
        if not turn.is_repeat:
            game = turn.game
            if mode == "safe":
                _check_log_not_full(turn)
            moves = (safe_moves if mode == "safe" else finishing_moves)(game.board, game.rules)
            if moves is None:
                raise RefusedError("cannot_collect", game)
            pay_for_bulk(game, len(moves))
            for move in moves:
                turn.play(Action.COLLECT, move)
    return turn


def pause(player: Player, game_id: UUID, ago_ms: int = 0) -> Turn:
    """Stop the clock as of `ago_ms` ago, but not before the last request that it counted."""
    with locked_turn(player, game_id) as turn:
        game = turn.game
        if game.heard_at and game.deal.allows_pause:
            game.clock = game.clock.stopped(turn.now - timedelta(milliseconds=ago_ms))
            game.pauses += 1
            turn.save()
    return turn


def resume(player: Player, game_id: UUID) -> Turn:
    with locked_turn(player, game_id) as turn:
        turn.resume_clock()
        turn.save()
    return turn


def abandon(
    player: Player, game_id: UUID, version: int | None = None, request_id: UUID | None = None
) -> Turn:
    with locked_turn(player, game_id, version, IdempotencyKey("abandon", request_id)) as turn:
        if not turn.is_repeat:
            check_active(turn.game)
            turn.give_up()
    return turn


def _play_until_refused(turn: Turn, moves: Sequence[Gesture | Move]) -> StoredResult:
    """Returns the refusal, if there is one. That of the first move is raised: nothing is saved."""
    for index, move in enumerate(moves):
        try:
            if turn.board.is_won:
                raise RefusedError("game_over", turn.game)
            _check_log_not_full(turn)
            turn.play(Action.MOVE, move)
        except RefusedError as error:
            if index == 0:
                raise RefusedError(error.why, turn.game, index=0) from None
            return {"index": index, "why": error.why}
    return {}


def _check_log_not_full(turn: Turn) -> None:
    if turn.game.is_log_full:
        raise RefusedError("log_full", turn.game)
