"""Asking the solver about a game."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from itertools import accumulate
from typing import NamedTuple
from uuid import UUID

from django.utils.translation import gettext as _

from games.clock import current_time
from games.limits import GameLimit
from games.models import Game, Unranked
from games.rules import Board, Step, take_back
from games.services.errors import RefusedError
from games.services.history import find_game
from games.services.judging import luck_of
from games.services.log import entries_of, line_of
from games.services.turns import check_allowed, check_version, locked_turn
from games.solver.verdicts import Analysis, Luck, Review
from kosynka.errors import InvalidError
from kosynka.http.limits.concurrency import at_low_priority, expensive
from kosynka.http.limits.counters import spend
from kosynka.players.models import Player

_WAIT_SECONDS = 2  # most searches take milliseconds, and none much longer than this


class GameReview(NamedTuple):
    game: Game
    review: Review
    chances: list[float]  # of winning, at the deal and after each move
    luck: Luck | None  # None under a pass limit


def analyse_game(
    player: Player, game_id: UUID, to_move: int | None = None, version: int | None = None
) -> tuple[Analysis, Board]:
    """The verdict on the position after `to_move` moves, or the current one, and that position.

    It searches once, whatever is played meanwhile. A game in play is unranked before it returns.
    """
    from games.solver.analysis import analyse  # imported late, because Numba is slow to load

    spend(GameLimit.ANALYSES, player.pk)
    game = find_game(player, game_id)
    check_version(game, version)
    check_solver_allowed(game)
    if to_move is None:
        to_move = game.moves
    elif to_move > game.moves:
        message = _("Must be at most %d, the length of the line of play.") % game.moves
        raise InvalidError("to_move", message)
    with solver_slot():
        line = _boards(game, [entry.step for entry in line_of(game)])[: to_move + 1]
        analysis = at_low_priority(lambda: analyse(line, game.rules))
    with locked_turn(player, game_id, version) as turn:
        unrank_for_solver(turn.game)
        turn.save()
    return analysis, line[-1]


def review_game(player: Player, game_id: UUID, version: int | None = None) -> GameReview:
    """Review an ended game. It changes nothing."""
    from games.solver.hints.chances import chances  # imported late, because Numba is slow to load
    from games.solver.review import review

    spend(GameLimit.ANALYSES, player.pk)
    game = find_game(player, game_id)
    check_version(game, version)
    if game.is_active and not game.is_contest:
        raise RefusedError("game_in_progress", game)
    check_solver_allowed(game)
    with solver_slot():
        steps = [entry.step for entry in line_of(game)]
        line, moves, rules = _boards(game, steps), [step.move for step in steps], game.rules
        found = at_low_priority(lambda: (review(line, moves, rules), chances(line, rules)))
        luck = None if rules.passes else luck_of(game, entries_of(game), steps)
    return GameReview(game, *found, luck)


def solver_slot() -> AbstractContextManager[None]:
    """Each process runs one search at a time. Raises a 503 after a short wait for it."""
    return expensive("solver", _WAIT_SECONDS)


def check_solver_allowed(game: Game) -> None:
    if game.deal.is_secret(current_time()):
        raise RefusedError("contest_in_progress" if game.is_contest else "daily_in_progress", game)
    check_allowed(game, not (game.rated and game.is_active))


def unrank_for_solver(game: Game) -> None:
    """The solver sees every card, so its help unranks a game in play."""
    if game.is_active and not game.forfeit:
        game.forfeit = Unranked.SOLVER


def _boards(game: Game, steps: Sequence[Step]) -> list[Board]:
    """The opening board, and the one after each step of the game's line."""
    return list(accumulate(reversed(steps), take_back, initial=game.board))[::-1]
