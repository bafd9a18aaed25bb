import random

import numba
import pytest

from games.rules import DRAWS, Rules, deal
from games.rules.bitboards import DECK, members
from games.rules.hints import state as hint_state
from games.solver.hints import state as rollouts
from tests.data import shuffled
from tests.games.rules.hints.following import follow

plays = numba.njit(lambda state: rollouts.plays(state))
after = numba.njit(lambda *arguments: rollouts.after(*arguments))


@pytest.mark.parametrize("draw", DRAWS)
def test_rollouts_allow_the_plays_that_the_hint_search_does(draw):
    chance, rules, compared = random.Random(draw), Rules(draw), 0
    for board, _ in (asked for seed in range(4) for asked in follow(deal(shuffled(seed)), rules)):
        view = hint_state.view_of(board, rules)
        searched, (state, places) = view.state, rollouts.stage(view)
        for _ in range(20):
            allowed = hint_state.plays(searched, draw)
            expected = allowed & DECK, allowed >> hint_state.GOES_UP
            assert plays(state) == expected
            compared += 1
            if not allowed:
                break
            play = chance.choice(list(members(allowed)))
            card = hint_state.card_of(play)
            searched = hint_state.after(searched, play, draw)
            state = after(state, card, card != play, places, draw)
    assert compared > 500
