import numpy as np
import pytest

from games.rules import ALL_CARDS, DRAWS, Rules, deal
from games.rules.bitboards import BIT, set_of
from games.rules.hints.state import view_of
from games.solver.hints.determinization import information_set
from games.solver.hints.evaluation import INPUTS, put_inputs
from games.solver.hints.outlook import above
from games.solver.hints.state import BENEATH
from games.solver.hints.weights import FOLDER, weights_for, write_network
from games.solver.simd import STRIDE
from tests.data import shuffled
from tests.games.rules.hints.following import LIMITED, follow, named
from tests.games.solver.hints.test_state import staged


def inputs_of(board, rules, places=None):
    known, inputs = information_set(view_of(board, rules)), np.zeros(len(INPUTS))
    places = known.places.astype(object) if places is None else places
    assert put_inputs(known.state, places, known.player, inputs) % STRIDE == 0
    return dict(zip(INPUTS, inputs, strict=True))


def test_each_input_holds_what_its_name_says():
    inputs = inputs_of(deal(ALL_CARDS), Rules(3))
    # Face up: AC 8C AD 6D TD KD 2H. The stock is 3H to KS, and shows 5H 8H JH AS 4S 7S TS KS.
    expected = {
        "face_down": 21,
        "king_covers": 1,
        "under_kings": 5,
        "stock_size": 24,
        "covers A-3": 2,
        "bare_anchors A-3": 1,
        "raisable A-3": 2,
        "talon T-K": 8,
        "next_pass T-K": 3,
        "wanted_next_pass A-3": 1,
    }
    assert {name: inputs[name] for name in expected} == expected


@pytest.mark.parametrize("rules", [Rules(3), *LIMITED], ids=named)
def test_no_trait_looks_at_a_guessed_card(rules):
    for board, _ in follow(deal(shuffled(0)), rules):
        _, places = staged(board, rules)
        places[BENEATH] = BIT[ALL_CARDS[0]]
        assert inputs_of(board, rules, places) == inputs_of(board, rules)


def test_the_cards_above_a_card_are_the_rest_of_its_suit():
    for card in ALL_CARDS:
        rest = [other for other in ALL_CARDS if other.suit is card.suit and other.rank > card.rank]
        assert above(BIT[card]) == set_of(rest)


@pytest.mark.parametrize("draw", DRAWS)
def test_weights_are_written_as_they_were_read(draw, tmp_path):
    for left, network in enumerate(weights_for(draw)):
        write_network(tmp_path, draw, left, network)
    for file in tmp_path.iterdir():
        assert file.read_text() == (FOLDER / file.name).read_text()
