from itertools import product

import pytest

from games.rules import ALL_CARDS, DRAWS, PASSES, Rules, deal
from games.solver.positions import ALL_PRUNING, PASS, lay_out
from games.solver.talon import dominates


def drawn_to(waste, turn_overs, rules, count=24):
    """Every waste that tapping the stock leads to, with the turn-overs that it counts."""
    met = set()
    while (waste, turn_overs) not in met and turn_overs < (rules.passes or 1):
        met.add((waste, turn_overs))
        turn_overs += waste == count and rules.passes is not None
        waste = 0 if waste == count else min(waste + rules.draw, count)
    return met


@pytest.mark.parametrize("draw", DRAWS)
@pytest.mark.parametrize("passes", [None, *PASSES])
def test_a_talon_offset_dominates_those_that_it_draws_on_to_with_passes_to_spare(draw, passes):
    rules = Rules(draw, passes)
    layout, start = lay_out(deal(ALL_CARDS), rules, ALL_PRUNING, 24)
    cursors = list(product(range(25), range(passes or 1)))
    for waste, made in cursors:
        met, talon_offset = drawn_to(waste, made, rules), waste + PASS * made
        for other, later in cursors:
            expected = any((other, sooner) in met for sooner in range(later + 1))
            assert dominates(layout, start.unmoved, talon_offset, other + PASS * later) == expected
