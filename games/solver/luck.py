"""How much of a game's result was the cards, and whether the player seemed to know them.

A card's luck is the chance of a win with that card turned up, less the mean chance over every card
that could have been there. On a random deal this averages zero for any player who does not know
the hidden cards, however good or bad the estimate of the chance is, provided that the estimate
never reads a face-down card. The idea is backgammon's luck-adjusted result (Douglas Zare, "Hedging
Toward Skill", 2000); in statistics it is a control variate.
"""

from collections.abc import Iterable
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from games.rules import Board, Card, Cards, Rules, Step, deal, take_back
from games.rules.bitboards import BIT, CARD, lowest, number
from games.rules.hints.state import view_of
from games.rules.piles import FOUNDATIONS
from games.solver.foresight import card_evidence
from games.solver.hints.choices import find_choices
from games.solver.hints.determinization import InformationSet, information_set
from games.solver.hints.rollout import Workspace, best_choice, safe_to_raise, workspace
from games.solver.hints.state import (
    BENEATH,
    DEPTH,
    RolloutState,
    after,
    is_won,
    put_state,
    revealed,
    state_in,
)
from games.solver.hints.weights import MEAN_OPENING_CHANCE
from games.solver.jit import compiled, inlined
from games.solver.verdicts import Luck, TurnUp

# How many of the other hidden cards are tried as the turn-up after a candidate. More would lower
# the noise of a result a little, and the time grows in proportion.
NEXT_CARDS = 6
# The quick player's odds are scaled by this. That fits weaker players, whose results are noisier.
ODDS_RATIO = 0.75


def judge(
    deck: Cards, rules: Rules, log: Iterable[Step], line: Iterable[Step] | None = None
) -> Luck:
    """The luck of a game. `log` has every step that was made, and each undo as the inverse step.

    `line` is the steps that were not undone. It gives each turn-up its `at`, and nothing else.

    The same arguments always give the same answer. The steps are not checked against the rules.
    Raises `ValueError` under a pass limit, where the stock is hidden too.
    """
    board = deal(deck)
    deal_luck = opening_chance(board, rules) - MEAN_OPENING_CHANCE[rules.draw]
    turn_ups: dict[Card, TurnUp] = {}
    steps = list(log)
    moves = {step.turned_up: at for at, step in enumerate(steps if line is None else line, 1)}
    for seq, step in enumerate(steps, 1):
        if (card := step.turned_up) and card not in turn_ups:
            chances = turn_up_chances(board, step, rules)
            candidates = [chance for other, chance in chances.items() if other not in turn_ups]
            turn_ups[card] = TurnUp(
                seq=seq,
                at=moves.get(card),
                card=card,
                luck=chances[card] - fmean(candidates),
                evidence=card_evidence(chances[card], candidates),
                candidates=len(candidates),
                rank=1 + sum(other > chances[card] for other in candidates),
            )
        board = take_back(board, step.inverse)
    return Luck(deal_luck, tuple(turn_ups.values()))


def opening_chance(board: Board, rules: Rules) -> float:
    """The estimated chance of a win from a fresh deal. It reads no face-down card."""
    return fmean(_chances(board, rules, cover=0, rises=False).values())


def turn_up_chances(board: Board, step: Step, rules: Rules) -> dict[Card, float]:
    """For each face-down card, the estimated chance of a win if `step` were to turn that one up.

    It reads neither where the face-down cards lie nor which of them `step` did turn up.
    """
    return _chances(board, rules, BIT[step.cards[0]], step.target in FOUNDATIONS)


def _chances(board: Board, rules: Rules, cover: int, rises: bool) -> dict[Card, float]:
    if rules.passes:
        raise ValueError("luck is not defined under a pass limit")
    known = information_set(view_of(board, rules))
    quick = np.zeros(len(known.shuffled))
    _look_ahead(known, cover, rises, workspace(), quick)
    chances = ODDS_RATIO * quick / (ODDS_RATIO * quick + 1 - quick)
    return dict(zip(map(CARD.__getitem__, known.shuffled.tolist()), chances.tolist(), strict=True))


@compiled
def _look_ahead(
    known: InformationSet, cover: int, rises: bool, space: Workspace, chances: NDArray[np.float64]
) -> None:
    """Fill in the quick player's chance of a win with each hidden card under `cover`.

    With no `cover`, the quick player chooses the first turn-up too. Unlike a rollout, this stops
    after two cards and tries the same second cards for each first one, which is far less noisy.
    """
    start, hidden, win = known.state, known.shuffled, 0.0
    if cover:
        start = after(start, cover, rises, known.places, known.player.draw)
    else:
        start, win = _play_to_turn_up(start, cover, known, space)
    others = len(hidden) - 1
    tries = min(NEXT_CARDS, others)
    for first in range(len(hidden)):
        state, chance = start, win
        if start.pending:
            state, chance = _play_to_turn_up(start, hidden[first], known, space)
        if state.pending:
            # The evaluation of `state` stands in for the untried cards, with half a card's weight.
            weight = 0.5 if tries < others else 0.0
            total = weight * chance
            for attempt in range(tries):
                second = (2 * attempt + 1) * others // (2 * tries)
                second += second >= first
                total += _play_to_turn_up(state, hidden[second], known, space)[1]
            chance = total / (tries + weight)
        chances[first] = chance


@inlined
def _play_to_turn_up(
    state: RolloutState, card: int, known: InformationSet, space: Workspace
) -> tuple[RolloutState, float]:
    """Turn up `card`, if any, and play on until the next card is uncovered or the game has ended.

    Returns that state, and the chance of a win from it.
    """
    places, player, choices = known.places, known.player, space.search.choices
    if card:
        places[BENEATH, number(state.pending)] = card
        places[DEPTH, number(card)] = places[DEPTH, number(state.pending)] - 1
        state = revealed(state, places, player.draw)
    while True:
        space.work[0] += 1
        if is_won(state, player.draw):
            return state, 1.0
        safe, count = safe_to_raise(state, player.draw), 1
        if safe:
            state = after(state, lowest(safe), safe > 0, places, player.draw)
            if not state.pending:
                continue
            put_state(choices, 0, state)
        else:
            count = find_choices(state, places, player.draw, space.search, space.work[0])[0]
        if not count:
            return state, 0.0
        row, prospect = best_choice(count, places, player, space)
        state = state_in(choices, row)
        if state.pending:
            return state, prospect.win
