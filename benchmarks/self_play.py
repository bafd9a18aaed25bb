"""Games of the quick player on random deals, in compiled code, and the samples that they give."""

from typing import NamedTuple

import numpy as np

from games.rules import Rules, Scoring
from games.rules.bitboards import COLUMN_COUNT, DECK, KINGS, members, number, size
from games.solver.hints.determinization import shuffle, stack
from games.solver.hints.evaluation import CARDS, INPUTS, Player, put_inputs
from games.solver.hints.rollout import best_choice, ending, next_choice, workspace
from games.solver.hints.state import (
    LONGEST_TALON,
    NO_LIMIT,
    PLACES_SHAPE,
    TALON_CARD,
    TALON_PLACE,
    RolloutState,
    state_in,
)
from games.solver.jit import compiled, inlined
from games.solver.randomness import next_random

LONGEST_GAME = 256  # choices; the later ones of a longer game give no sample
TRACE = 0.7  # the lambda of TD(lambda)


class Samples(NamedTuple):
    """A row for each choice that was made."""

    inputs: np.ndarray
    targets: np.ndarray  # the chance of a win, and the share of the remaining cards that go up
    notes: np.ndarray  # turn-overs left, cards on the foundations, whether chosen at random


def room_for(count: int) -> Samples:
    count += LONGEST_GAME
    inputs, targets = np.zeros((count, len(INPUTS)), np.float32), np.zeros((count, 2), np.float32)
    return Samples(inputs, targets, np.zeros((count, 3), np.int64))


class Results(NamedTuple):
    games: int
    wins: int
    cards: int
    samples: int


def self_play(rules: Rules, weights, seed: int, games: int, samples=None, exploring=0.0) -> Results:
    """Play `games`, or until `samples` is full. `exploring` is the share of random choices."""
    player = Player(rules.draw, rules.scoring is Scoring.VEGAS, weights)
    left = NO_LIMIT if rules.passes is None else rules.passes - 1
    table = np.array(list(members(DECK))), np.zeros(PLACES_SHAPE, np.int64)
    keeps, samples = samples is not None, samples or room_for(1)
    options = games, keeps, exploring, TRACE
    return Results(*_play(player, left, table, workspace(), seed, samples, *options))


@compiled
def _play(player, left, table, space, seed, samples, games, keeps, exploring, trace):
    deck, places = table
    inputs, targets, notes = samples
    # The deals have a generator to themselves, so that every player gets the same ones.
    dice = next_random(~seed)[0]
    played = wins = cards = filled = 0
    while played < games and filled + LONGEST_GAME < len(inputs):
        seed = shuffle(deck, seed)
        state, first = _dealt(deck, places, player.draw, left), filled
        while True:
            state, count = next_choice(state, places, player.draw, space)
            if not count:
                break
            row, best = best_choice(count, places, player, space)
            dice, bits = next_random(dice)
            explores = bits < exploring * 2**31
            state = state_in(space.search.choices, bits % count if explores else row)
            if keeps and filled < first + LONGEST_GAME:
                put_inputs(state, places, player, inputs[filled])
                targets[filled, 0], targets[filled, 1] = best
                notes[filled, 0], notes[filled, 1] = state.turn_overs_left, size(state.foundation)
                notes[filled, 2] = explores
                filled += 1
        end = ending(state, player.draw)
        _look_back(targets, notes, first, filled, end, trace)
        played, wins, cards = played + 1, wins + int(end.win), cards + int(end.cards)
    return played, wins, cards, filled


@inlined
def _look_back(targets, notes, first, last, end, trace):
    """Turn each choice's best evaluation into its lambda-return, cut at random choices."""
    win, cards = end
    for row in range(last - 1, first - 1, -1):
        best_win, best_cards, raised = targets[row, 0], targets[row, 1], notes[row, 1]
        targets[row, 0], targets[row, 1] = win, max(0, cards - raised) / max(1, CARDS - raised)
        kept = 0.0 if notes[row, 2] else trace
        win, cards = best_win + kept * (win - best_win), best_cards + kept * (cards - best_cards)


@inlined
def _dealt(deck, places, draw, left):
    known = in_reach = 0
    for place in range(LONGEST_TALON):
        card = deck[place]
        places[TALON_CARD, place], places[TALON_PLACE, number(card)] = card, 1 << place
        if left == NO_LIMIT:
            known, in_reach = known | card, in_reach | card * ((place + 1) % draw == 0)
    up, at = 0, LONGEST_TALON
    for depth in range(COLUMN_COUNT):
        up |= deck[at]
        at = stack(places, deck[at], depth, deck, at + 1)
    alone, talon = deck[LONGEST_TALON], (1 << LONGEST_TALON) - 1
    anchors, hidden = up & ~(alone & KINGS), DECK & ~(up | known)
    return RolloutState(0, up, anchors, up ^ alone, hidden, talon, talon, in_reach, left, 0)
