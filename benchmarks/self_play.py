"""Games of the quick player on random deals, in compiled code, and the samples that they give."""

from typing import NamedTuple

import numpy as np

from games.rules import Rules, Scoring
from games.rules.bitboards import COLUMN_COUNT, DECK, KINGS, members, number, size
from games.solver.hints.determinization import put_beneath, shuffle
from games.solver.hints.evaluation import CARDS, INPUTS, QuickPlayer, put_inputs
from games.solver.hints.rollout import best_choice, ending, next_choice, rollout, workspace
from games.solver.hints.state import (
    LONGEST_TALON,
    NO_LIMIT,
    PLACES_SHAPE,
    TALON_CARD,
    TALON_PLACE,
    RolloutState,
    put_state,
    state_in,
)
from games.solver.jit import compiled, inlined, next_random

LONGEST_GAME = 128  # choices; the later ones of a longer game give no sample
CARELESS_GAMES, CARELESS_CHOICES = 0.25, 8  # a share of the games open with random choices


class Samples(NamedTuple):
    """A pair for each choice that was made: the state that it led to, and one that it did not."""

    inputs: np.ndarray
    targets: np.ndarray  # the chance of a win, and the share of the remaining cards that go up
    turn_overs_left: np.ndarray


def room_for(count: int) -> Samples:
    inputs = np.zeros((count, 2, len(INPUTS)), np.float32)
    return Samples(inputs, np.zeros((count, 2, 2), np.float32), np.zeros(count, np.int64))


class Results(NamedTuple):
    games: int
    wins: int
    cards: int
    samples: int


def measure(rules: Rules, weights: np.ndarray, seed: int, games: int) -> Results:
    return _run(rules, weights, seed, games, room_for(LONGEST_GAME), horizon=0)


def gather(rules: Rules, weights: np.ndarray, seed: int, samples: Samples, horizon: int) -> int:
    """Play until `samples` is nearly full, and return how many there are.

    A target is the evaluation `horizon` choices later. Both states of a pair are played on with
    the same hidden cards, so the difference between their targets is nearly free of luck.
    """
    return _run(rules, weights, seed, len(samples.inputs), samples, horizon).samples


def _run(rules, weights, seed, games, samples, horizon):
    player = QuickPlayer(rules.draw, rules.scoring is Scoring.VEGAS, weights)
    left = NO_LIMIT if rules.passes is None else rules.passes - 1
    table = np.array(list(members(DECK))), np.zeros(PLACES_SHAPE, np.int64)
    line = np.zeros((LONGEST_GAME, 3))
    return Results(*_play(player, left, table, workspace(), seed, games, samples, line, horizon))


@compiled
def _play(player, left, table, space, seed, games, samples, line, horizon):
    """`line` notes each choice of a game: its evaluation, and the cards on the foundations."""
    deck, places = table
    choices = space.search.choices
    # The deals have a generator to themselves, so that every player gets the same ones.
    dice = next_random(~seed)[0]
    played = wins = cards = filled = 0
    while played < games and filled + LONGEST_GAME <= len(samples.inputs):
        seed = shuffle(deck, seed)
        state, made = _dealt(deck, places, player.draw, left), 0
        dice, bits = next_random(dice)
        careless = bits % CARELESS_CHOICES + 1 if horizon and bits < CARELESS_GAMES * 2**31 else 0
        while True:
            state, count = next_choice(state, places, player.draw, space)
            if not count:
                break
            dice, bits = next_random(dice)
            if careless:
                state, careless = state_in(choices, bits % count), careless - 1
                continue
            row, best = best_choice(count, places, player, space)
            state = state_in(choices, row)
            if horizon and made < LONGEST_GAME:
                line[made, 0], line[made, 1] = best
                line[made, 2] = size(state.foundation)
                samples.turn_overs_left[filled + made] = state.turn_overs_left
                put_inputs(state, places, player, samples.inputs[filled + made, 0])
                # The other state is the runner-up, or any of the rest.
                put_state(choices, row, state_in(choices, count - 1))
                row = (bits >> 1) % (count - 1)
                if bits & 1 and count > 2:
                    row = best_choice(count - 1, places, player, space)[0]
                other = state_in(choices, row)
                put_inputs(other, places, player, samples.inputs[filled + made, 1])
                win, total = rollout(other, places, player, space, horizon)
                _put_target(samples.targets[filled + made, 1], win, total, size(other.foundation))
                made += 1
        end = ending(state, player.draw)
        for at in range(made):
            later = at + horizon
            win, total = (line[later, 0], line[later, 1]) if later < made else (end.win, end.cards)
            _put_target(samples.targets[filled + at, 0], win, total, int(line[at, 2]))
        played, wins, cards = played + 1, wins + int(end.win), cards + int(end.cards)
        filled += made
    return played, wins, cards, filled


@inlined
def _put_target(target, win, cards, raised):
    target[0], target[1] = win, (cards - raised) / max(1, CARDS - raised)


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
        at = put_beneath(places, deck[at], depth, deck, at + 1)
    alone, talon = deck[LONGEST_TALON], (1 << LONGEST_TALON) - 1
    anchors, hidden = up & ~(alone & KINGS), DECK & ~(up | known)
    return RolloutState(0, up, anchors, up ^ alone, hidden, talon, talon, in_reach, left, 0)
