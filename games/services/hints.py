from typing import NamedTuple
from uuid import UUID

from games.models import Game
from games.rules import Move
from games.rules.hints import Advice, HintReason, advise
from games.services import plans
from games.services.turns import check_active, searched_turn
from kosynka.players.models import Player


class GivenHint(NamedTuple):
    move: Move | None
    reason: HintReason
    stuck: bool
    hints: int


def give_hint(player: Player, game_id: UUID, version: int | None = None) -> GivenHint:
    with searched_turn(player, game_id, version, _advice) as (turn, advice):
        game = turn.game
        if advice.plan:
            game.hint_plan = game.hint_plan or plans.to_text(advice.plan)
            game.hints += 1
        turn.resume_clock()
        turn.save()
    return GivenHint(advice.move, advice.reason, advice.stuck, game.hints)


def _advice(game: Game) -> Advice:
    from games.solver.choosing import choose  # late, as in decks.py

    check_active(game)
    if game.hint_plan:
        return Advice((plans.first(game.hint_plan),))
    return advise(game.board, game.rules, choose)
