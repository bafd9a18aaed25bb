"""What a state is worth: a small neural network turns its traits into the game's likely end."""

import math
from typing import NamedTuple

import numpy as np

from games.rules.bitboards import DECK, size
from games.solver.hints.outlook import outlook_of
from games.solver.hints.state import NO_LIMIT, RolloutState
from games.solver.hints.talon_traits import TalonTraits, talon_traits
from games.solver.hints.traits import CardTraits, Counts, column_traits
from games.solver.jit import inlined
from games.solver.positions import Numbers
from games.solver.simd import WIDTH, Floats, multiply

CARDS = size(DECK)
_BANDS = {"A-3": 0xFFF, "4-6": 0xFFF << 12, "7-9": 0xFFF << 24, "T-K": 0xFFFF << 36}
_BAND_SETS = tuple(_BANDS.values())
INPUTS = (
    *Counts._fields,
    *(f"{name} {band}" for name in CardTraits._fields + TalonTraits._fields for band in _BANDS),
)
_FIRST_CARD_INPUT = len(Counts._fields)
_FIRST_TALON_INPUT = _FIRST_CARD_INPUT + len(CardTraits._fields) * len(_BANDS)
_INPUT_COUNT = len(INPUTS)

# A network's weights have a row for each input, and then one for each unit of the hidden layers.
SECOND_LAYER, LAST_LAYER, ROWS = (_INPUT_COUNT + WIDTH * layer for layer in range(3))
# When playing for a win, raising all the cards is worth this much of a win. So in a lost game the
# hints still raise as many as they can.
_CARDS_SHARE = 0.05


class QuickPlayer(NamedTuple):
    draw: int
    plays_for_cards: bool
    weights: Floats  # a network for each number of turn-overs left


class Prospect(NamedTuple):
    win: float  # the chance of one
    cards: float  # on the foundations at the end, on average


@inlined
def worth(prospect: Prospect, player: QuickPlayer) -> float:
    share = prospect.cards / CARDS
    return share if player.plays_for_cards else prospect.win + _CARDS_SHARE * share


@inlined
def evaluate(
    state: RolloutState, places: Numbers, player: QuickPlayer, inputs: Floats, units: Floats
) -> Prospect:
    """How the quick player is likely to end from `state`. `inputs` and `units` are scratch."""
    network = player.weights[state.turn_overs_left]
    multiply(inputs, put_inputs(state, places, player, inputs), network, units)
    for layer in (SECOND_LAYER, LAST_LAYER):
        for unit in range(WIDTH):
            units[unit] = max(units[unit], np.float32(0))
        units[0] = 1  # its weights are the next layer's biases
        multiply(units, WIDTH, network[layer:], units)
    raised = size(state.foundation)
    return Prospect(_logistic(units[0]), raised + (CARDS - raised) * _logistic(units[1]))


@inlined
def put_inputs(state: RolloutState, places: Numbers, player: QuickPlayer, inputs: Floats) -> int:
    """Write the traits of `state` in the order of `INPUTS`, and return how many apply."""
    outlook = outlook_of(state)
    counts, cards = column_traits(state, outlook, places, player.draw, player.plays_for_cards)
    for at, count in enumerate(counts):
        inputs[at] = count
    _put_bands(cards, inputs[_FIRST_CARD_INPUT:])
    if player.draw == 1 and state.turn_overs_left == NO_LIMIT:
        return _FIRST_TALON_INPUT
    _put_bands(talon_traits(state, outlook, places, player.draw), inputs[_FIRST_TALON_INPUT:])
    return _INPUT_COUNT


@inlined
def _put_bands(traits: tuple[int, ...], inputs: Floats) -> None:
    for at, cards in enumerate(traits):
        for band in range(len(_BAND_SETS)):
            inputs[len(_BAND_SETS) * at + band] = size(cards & _BAND_SETS[band])


@inlined
def _logistic(logit: float) -> float:
    return 1 / (1 + math.exp(-logit))
