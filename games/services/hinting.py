from typing import NamedTuple
from uuid import UUID

from games.models import Game
from games.rules import Move
from games.rules.hints import Advice, HintReason, advise
from games.services import plans
from games.services.errors import BusyError
from games.services.turns import check_active, check_version, find_game, locked_turn
from kosynka.players.models import Player

_ATTEMPTS = 20


class GivenHint(NamedTuple):
    move: Move | None
    reason: HintReason
    stuck: bool
    hints: int


def give_hint(player: Player, game_id: UUID, version: int | None = None) -> GivenHint:
    """Search outside the transaction, and again if the game has moved on meanwhile."""
    for _attempt in range(_ATTEMPTS):
        seen = find_game(player, game_id)
        check_version(seen, version)
        check_active(seen)
        advice = _advice(seen)
        with locked_turn(player, game_id) as turn:
            game = turn.game
            if game.version != seen.version:
                continue
            if advice.plan:
                game.hint_plan = game.hint_plan or plans.to_text(advice.plan)
                game.hints += 1
            turn.resume_clock()
            turn.save()
        return GivenHint(advice.move, advice.reason, advice.stuck, game.hints)
    raise BusyError


def _advice(game: Game) -> Advice:
    if game.hint_plan:
        return Advice((plans.first(game.hint_plan),), stuck=False)
    return advise(game.board, game.rules)
