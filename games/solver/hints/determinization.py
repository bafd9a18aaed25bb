"""Guessing at the hidden cards, and rolling games out on the guesses."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.rules.bitboards import members, number, size
from games.rules.hints.state import View
from games.solver.hints.evaluation import QuickPlayer, worth
from games.solver.hints.rollout import Workspace, rollout
from games.solver.hints.state import (
    BENEATH,
    DEPTH,
    TALON_CARD,
    TALON_PLACE,
    RolloutState,
    rollout_state,
    state_in,
)
from games.solver.hints.weights import weights_for
from games.solver.jit import compiled, inlined, next_random
from games.solver.positions import Numbers

WORTH, WIN = range(2)  # what `roll_out` records of each rollout


class InformationSet(NamedTuple):
    """All that the player knows, with arrays into which guesses at the hidden cards are written."""

    state: RolloutState
    player: QuickPlayer
    places: Numbers
    columns: Numbers  # a row for each cover: the card, and how many lie under it
    unseen: int  # the cards of a secret stock
    shuffled: Numbers  # the hidden cards, in the order of the latest guess


def information_set(view: View) -> InformationSet:
    state, places = rollout_state(view)
    # Compiled code does not check its indexes.
    if size(state.hidden) != sum(view.buried.values()) + view.unseen:
        raise ValueError("the board must hold each card once")
    return InformationSet(
        state,
        QuickPlayer(view.draw, view.plays_for_cards, weights_for(view.draw)),
        places,
        np.array(sorted(view.buried.items()), np.int64).reshape(-1, 2),
        view.unseen,
        np.array(list(members(state.hidden)), np.int64),
    )


def guesses_worth_making(known: InformationSet, most: int) -> int:
    """With few cards hidden, further guesses would only repeat the earlier ones."""
    hidden = len(known.shuffled)
    return min(most, math.factorial(hidden) * (1 if hidden < 3 else 8))


@compiled
def roll_out(
    known: InformationSet,
    starts: Numbers,
    results: NDArray[np.float64],
    guess: int,
    horizon: int,
    space: Workspace,
    work: int,
) -> int:
    """Roll out from each of `starts` on the same guesses, and return the number of the next guess.

    `results` is indexed by guess, start, and `WORTH` or `WIN`. It is filled from number `guess`,
    until it is full or the workspace has done `work`. Guesses are seeded from the view.
    """
    state, player, places, _, _, shuffled = known
    while guess < len(results):
        if len(shuffled) and guess % len(shuffled) == 0:
            shuffle(shuffled, next_random(state.up + guess)[0])
        _deal_hidden(known, guess)
        for row in range(len(starts)):
            prospect = rollout(state_in(starts, row), places, player, space, horizon)
            results[guess, row, WORTH] = worth(prospect, player)
            results[guess, row, WIN] = prospect.win
        guess += 1
        if space.work[0] >= work:
            break
    return guess


@inlined
def shuffle(cards: Numbers, seed: int) -> int:
    for at in range(1, len(cards)):
        seed, bits = next_random(seed)
        other = bits % (at + 1)
        cards[at], cards[other] = cards[other], cards[at]
    return seed


@inlined
def _deal_hidden(known: InformationSet, at: int) -> None:
    """Give the hidden cards their places, starting with number `at` and wrapping round.

    Each shuffle is used at every offset, so each card lies in each place equally often.
    """
    state, _, places, columns, unseen, hidden = known
    for column in range(len(columns)):
        at = put_beneath(places, columns[column, 0], columns[column, 1], hidden, at)
    for place in range(size(state.talon) - unseen, size(state.talon)):
        card, at = hidden[at % len(hidden)], at + 1
        places[TALON_CARD, place], places[TALON_PLACE, number(card)] = card, 1 << place


@inlined
def put_beneath(places: Numbers, card: int, count: int, cards: Numbers, at: int) -> int:
    """Put `count` of `cards` under `card`, from number `at` on, and return the next number."""
    for depth in range(count, 0, -1):
        beneath = cards[at % len(cards)]
        places[DEPTH, number(card)], places[BENEATH, number(card)] = depth, beneath
        card, at = beneath, at + 1
    places[DEPTH, number(card)] = 0
    return at
