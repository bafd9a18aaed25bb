import random

import pytest

from games.rules import DRAW, DRAWS, TURN_OVER, Rules, deal, legal_moves, play
from games.rules.bitboards import BIT, DECK, members, number
from games.rules.hints import state as hint_state
from games.solver.hints import state as rollouts
from tests.data import shuffled
from tests.games.rules.hints.following import LIMITED, follow, named


def boards(rules):
    return [board for seed in range(3) for board, _ in follow(deal(shuffled(seed)), rules)]


def staged(board, rules):
    """The state and its places, as Python's numbers, with the true cards in the talon."""
    state, places = rollouts.rollout_state(hint_state.view_of(board, rules))
    places = places.astype(object)
    for place, card in enumerate(board.talon):
        places[rollouts.TALON_CARD, place] = BIT[card]
        places[rollouts.TALON_PLACE, number(BIT[card])] = 1 << place
    return state, places


@pytest.mark.parametrize("draw", DRAWS)
def test_rollouts_allow_the_plays_that_the_hint_search_does(draw):
    chance, rules, compared = random.Random(draw), Rules(draw), 0
    for board in boards(rules):
        searched, (state, places) = hint_state.view_of(board, rules).state, staged(board, rules)
        for _ in range(20):
            allowed = hint_state.plays(searched, draw)
            assert rollouts.plays(state) == (allowed & DECK, allowed >> hint_state.GOES_UP)
            compared += 1
            if not allowed:
                break
            bit = chance.choice(list(members(allowed)))
            card = hint_state.card_of(bit)
            searched = hint_state.after(searched, bit, draw)
            state = rollouts.after(state, card, card != bit, places, draw)
    assert compared > 400


@pytest.mark.parametrize("rules", LIMITED, ids=named)
def test_rollouts_draw_as_the_rules_do(rules):
    for board in boards(rules):
        state, places = staged(board, rules)
        taps = [move for move in legal_moves(board, rules) if move in (DRAW, TURN_OVER)]
        assert rollouts.can_draw(state) == bool(taps)
        for tap in taps:
            expected, _ = staged(play(board, tap, rules)[0], rules)
            assert rollouts.revealed(rollouts.drawing(state), places, rules.draw) == expected
