import random

import numba
import pytest

from games.rules import DRAWS, Rules, deal
from games.rules.hints import state as layouts
from games.solver.hints import state as rollouts
from tests.data import shuffled
from tests.games.rules.hints.following import follow

plays = numba.njit(lambda state: rollouts.plays(state))
after = numba.njit(lambda *arguments: rollouts.after(*arguments))


def translated(cards):
    return sum(rollouts.SOLVER_BIT[card] for card in layouts.members(cards))


@pytest.mark.parametrize("draw", DRAWS)
def test_scenes_allow_the_plays_that_layouts_do(draw):
    chance, rules, compared = random.Random(draw), Rules(draw), 0
    for board, _ in (asked for seed in range(4) for asked in follow(deal(shuffled(seed)), rules)):
        view = layouts.view_of(board, rules)
        layout, (state, places) = view.state, rollouts.stage(view)
        for _ in range(20):
            allowed = layouts.plays(layout, draw)
            expected = translated(allowed & layouts.DECK), translated(allowed >> layouts.GOES_UP)
            assert plays(state) == expected
            compared += 1
            if not allowed:
                break
            play = chance.choice(list(layouts.members(allowed)))
            card = layouts.card_of(play)
            layout = layouts.after(layout, play, draw)
            state = after(state, translated(card), card != play, places, draw)
    assert compared > 500
