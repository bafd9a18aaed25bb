"""Giving hints. The search holds no lock, and starts again if the game moves on meanwhile."""

from typing import NamedTuple
from uuid import UUID

from games.limits import GameLimit
from games.models import Game
from games.rules import Move, play_line
from games.rules.hints import Advice, HintReason, advise
from games.rules.hints.advice import plan_from_text, plan_to_text
from games.rules.hints.adviser import explained
from games.services.analysis import check_solver_allowed, solver_slot, unrank_for_solver
from games.services.history import find_game
from games.services.turns import (
    IdempotencyKey,
    StoredResult,
    check_active,
    check_allowed,
    check_version,
    first_result_of,
    locked_turn,
    remember_request,
)
from kosynka.errors import BusyError
from kosynka.http.limits.concurrency import at_low_priority
from kosynka.http.limits.counters import spend
from kosynka.players.models import Player

_ATTEMPTS = 10  # only the player's own other requests can make a search start again


class GivenHint(NamedTuple):
    move: Move | None
    reason: HintReason
    stuck: bool
    game: Game
    is_repeat: bool = False


def give_hint(
    player: Player,
    game_id: UUID,
    version: int | None = None,
    request_id: UUID | None = None,
    *,
    solver: bool = False,
) -> GivenHint:
    """With `solver`, the move is from a winning line if one is found, and the game is unranked."""
    key = IdempotencyKey("hint", request_id)
    for _attempt in range(_ATTEMPTS):
        seen = find_game(player, game_id)
        if result := first_result_of(seen, key):
            return _repeated_hint(seen, result)
        spend(GameLimit.HINTS, player.pk)
        check_version(seen, version)
        check_active(seen)
        check_allowed(seen, seen.deal.allows_hints)
        advice = (solver and _winning_advice(seen)) or _advice(seen)
        with locked_turn(player, game_id, version, key) as turn:
            game = turn.game
            if turn.first_result:
                return _repeated_hint(game, turn.first_result)
            if game.version != seen.version:
                continue
            if solver:
                unrank_for_solver(game)
            if advice.plan:
                game.hint_plan = plan_to_text(advice.plan)
                game.hints += 1
            first = plan_to_text(advice.plan[:1])
            remember_request(
                game, key, {"version": game.version, "plan": first, "stuck": advice.stuck}
            )
            turn.resume_clock()
            turn.save()
        return GivenHint(advice.move, advice.reason, advice.stuck, game)
    raise BusyError


def _repeated_hint(game: Game, result: StoredResult) -> GivenHint:
    check_version(game, result["version"])
    advice = Advice(plan_from_text(result["plan"]), result["stuck"])
    return GivenHint(advice.move, advice.reason, advice.stuck, game, is_repeat=True)


def _advice(game: Game) -> Advice:
    from games.solver.choosing import choose  # imported late, because Numba is slow to load

    if game.hint_plan:
        return Advice(plan_from_text(game.hint_plan))
    return advise(game.board, game.rules, choose)


def _winning_advice(game: Game) -> Advice | None:
    """The stored plan if it wins, so that following a winning line takes only one search."""
    from games.solver.solving import solve  # imported late, because Numba is slow to load

    check_solver_allowed(game)
    board, rules, plan = game.board, game.rules, plan_from_text(game.hint_plan)
    if play_line(board, [hint.move for hint in plan], rules)[0].is_won:
        return Advice(plan)
    spend(GameLimit.ANALYSES, game.player_id)
    with solver_slot():
        solution = at_low_priority(lambda: solve(board, rules)).solution
    return Advice(explained(board, solution, rules)) if solution else None
