from typing import NamedTuple
from uuid import UUID

from games.limits import GameLimit
from games.models import Game
from games.rules import Move
from games.rules.hints import Advice, HintReason, advise
from games.services import plans
from games.services.history import find_game
from games.services.locking import check_active, check_allowed, check_version, locked_turn
from kosynka.errors import BusyError
from kosynka.http.limits.counters import spend
from kosynka.players.models import Player

_ATTEMPTS = 10  # only the player's own other requests can make a search start again


class GivenHint(NamedTuple):
    move: Move | None
    reason: HintReason
    stuck: bool
    game: Game


def give_hint(player: Player, game_id: UUID, version: int | None = None) -> GivenHint:
    """Searches with no lock held. A search that a move makes useless is paid for all the same."""
    for _attempt in range(_ATTEMPTS):
        spend(GameLimit.HINTS, player.pk)
        seen = find_game(player, game_id)
        check_version(seen, version)
        advice = _advice(seen)
        with locked_turn(player, game_id, version) as turn:
            game = turn.game
            if game.version != seen.version:
                continue
            if advice.plan:
                game.hint_plan = game.hint_plan or plans.to_text(advice.plan)
                game.hints += 1
            turn.resume_clock()
            turn.save()
        return GivenHint(advice.move, advice.reason, advice.stuck, game)
    raise BusyError


def _advice(game: Game) -> Advice:
    from games.solver.choosing import choose  # late, as in decks.py

    check_active(game)
    check_allowed(game, game.deal.allows_hints)
    if game.hint_plan:
        return Advice((plans.first(game.hint_plan),))
    return advise(game.board, game.rules, choose)
