import pytest

from games.rules import DRAWS, Rules
from games.rules.legality import reachable
from games.solver.talon import draws_to, reach


@pytest.mark.parametrize("draw", DRAWS)
def test_the_closed_forms_agree_with_the_rules(draw):
    for count in range(25):
        for waste in range(count + 1):
            numbers = reach(count, waste, draw)
            taps = {n: draws_to(count, waste, n, draw) for n in range(64) if numbers >> n & 1}
            assert taps == reachable(count, waste, Rules(draw))
