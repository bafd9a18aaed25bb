"""Moves, undo, redo, auto-collect, the clock, and giving up.

Each function returns its finished `Turn`, or raises `RefusedError` or `NoSuchGameError`.
"""

from collections.abc import Sequence
from typing import Literal
from uuid import UUID

from games.models import Action, Status
from games.rules import (
    Gesture,
    IllegalMoveError,
    Move,
    finishing_moves,
    play,
    safe_moves,
    take_back,
)
from games.services.ending import end_game
from games.services.errors import RefusedError
from games.services.history import last_of_line, log_entry
from games.services.turns import Turn, check_active, locked_turn, playing_turn
from kosynka.players.models import Player


def make_move(
    player: Player, game_id: UUID, move: Gesture | Move, version: int | None = None
) -> Turn:
    with playing_turn(player, game_id, version) as turn:
        _check_room(turn)
        _play(turn, Action.MOVE, move)
    return turn


def make_moves(
    player: Player, game_id: UUID, moves: Sequence[Gesture | Move], version: int | None = None
) -> Turn:
    """Moves before a refused one stay played: rolling back would show cards for free."""
    refusal = None
    with playing_turn(player, game_id, version) as turn:
        for index, move in enumerate(moves):
            try:
                if turn.game.board.is_won:
                    raise RefusedError("game_over", turn.game)
                _check_room(turn)
                _play(turn, Action.MOVE, move)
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
        count = 1 if to_move is None else game.moves - to_move
        if not 0 < count <= game.moves:
            raise RefusedError("nothing_to_undo", game)
        for entry in last_of_line(game, count):
            step, game.line_top = entry.step, entry.below
            turn.record(Action.UNDO, take_back(game.board, step), step.inverse)
    return turn


def redo(player: Player, game_id: UUID, version: int | None = None) -> Turn:
    with playing_turn(player, game_id, version) as turn:
        game = turn.game
        if not game.redo_top:
            raise RefusedError("nothing_to_redo", game)
        _check_room(turn)
        undone = log_entry(game, game.redo_top)
        game.redo_top = undone.below
        _play(turn, Action.REDO, undone.step.inverse.move)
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
        for move in moves:
            _play(turn, Action.COLLECT, move)
    return turn


def pause(player: Player, game_id: UUID) -> Turn:
    with locked_turn(player, game_id) as turn:
        game = turn.game
        if game.heard_at:
            game.clock = game.clock.stopped(turn.now)
            game.pauses += 1
            turn.save()
    return turn


def resume(player: Player, game_id: UUID) -> Turn:
    with locked_turn(player, game_id) as turn:
        turn.resume_clock()
        if turn.game.heard_at:
            turn.save()
    return turn


def abandon(player: Player, game_id: UUID, version: int | None = None) -> Turn:
    with locked_turn(player, game_id, version) as turn:
        check_active(turn.game)
        end_game(turn.game, Status.ABANDONED, turn.now)
    return turn


def _check_room(turn: Turn) -> None:
    if turn.game.is_log_full:
        raise RefusedError("log_full", turn.game)


def _play(turn: Turn, action: Action, move: Gesture | Move) -> None:
    try:
        board, step = play(turn.game.board, move, turn.game.rules)
    except IllegalMoveError as error:
        raise RefusedError(error.reason, turn.game) from None
    turn.record(action, board, step)
