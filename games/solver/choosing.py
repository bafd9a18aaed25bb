"""Strong hints: choosing among the useful routes by guessing the face-down cards many times."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from games.rules.hints import layouts
from games.rules.hints.routes import Route
from games.solver.cardsets import DECK, number
from games.solver.compiling import compiled, inlined
from games.solver.playouts import Workspace, play_out, workspace
from games.solver.positions import Numbers
from games.solver.scenes import (
    BENEATH,
    DEPTH,
    SOLVER_BIT,
    TALON_CARD,
    Scene,
    after,
    next_random,
    put_scene,
    scene_in,
    stage,
    turned_up,
)
from games.solver.tastes import TASTES, Taste, promise

# The scenes that the play-outs of one choice may meet, for each draw.
BUDGETS = {1: 200_000, 3: 360_000}
MOST_RIVALS = 32
# A route's score starts at its `promise`. Each play-out adds these for a win and a card turned up.
WIN, TURN_UP = 700, 7


class Puzzle(NamedTuple):
    """A view, with room to guess at what it hides."""

    scene: Scene
    hidden: int
    draw: int
    taste: Taste
    places: Numbers
    columns: Numbers  # a row for each cover: the card, and how many lie under it
    shuffled: Numbers  # the hidden cards, in the order of the latest guess


def choose(view: layouts.View, routes: Sequence[Route]) -> Route:
    """The route after which a quick player wins most often. Pass it to `advise`.

    The most promising routes are tried on the same guesses, and after each round the worse half
    drops out. The guesses are seeded from `view`, so the same view always gets the same route.
    """
    if not all(layouts.card_of(route[-1]) in view.buried for route in routes):
        raise ValueError("each route must end by turning a card up")
    puzzle = _puzzle(view)
    ends, scores = np.zeros((len(routes), len(puzzle.scene)), np.int64), np.zeros(len(routes), int)
    _follow(puzzle, _lines(routes), ends, scores)
    rivals = _best(np.arange(len(routes)), scores, MOST_RIVALS)
    rounds = (len(rivals) - 1).bit_length()
    for seed in range(puzzle.scene.up, puzzle.scene.up + rounds):
        budget = BUDGETS[view.draw] // rounds
        # With few cards face down, further guesses would only repeat the earlier ones.
        guesses = min(len(puzzle.shuffled) * math.factorial(len(puzzle.shuffled)), budget)
        _try_out(puzzle, ends, rivals, scores, workspace(), seed, guesses, budget)
        rivals = _best(rivals, scores, (len(rivals) + 1) // 2)
    return routes[int(rivals[0])]


def _puzzle(view: layouts.View) -> Puzzle:
    scene, places = stage(view)
    hidden = DECK & ~(scene.raised | scene.up | int(places[TALON_CARD].sum()))
    # Compiled code does not check its indexes.
    if hidden.bit_count() != sum(view.buried.values()):
        raise ValueError("the board must hold each card once")
    columns = np.array(sorted([SOLVER_BIT[card], depth] for card, depth in view.buried.items()))
    shuffled = np.array(list(layouts.members(hidden)))
    return Puzzle(scene, hidden, view.draw, TASTES[view.draw], places, columns, shuffled)


def _best(rivals: Numbers, scores: Numbers, count: int) -> Numbers:
    """Routes come with the plainest first, and so it wins a tie."""
    return rivals[np.lexsort((rivals, -scores[rivals]))][:count]


def _lines(routes: Sequence[Route]) -> Numbers:
    """A row of cards for each route, negated if they go to a foundation, and then zeros."""
    lines = np.zeros((len(routes), max(map(len, routes))), np.int64)
    for line, route in zip(lines, routes, strict=True):
        line[: len(route)] = [
            SOLVER_BIT.get(play) or -SOLVER_BIT[layouts.card_of(play)] for play in route
        ]
    return lines


@compiled
def _follow(puzzle: Puzzle, lines: Numbers, ends: Numbers, scores: Numbers) -> None:
    """Fill in the scene at which each line ends, and its promise."""
    start, hidden, draw, taste, places, columns, shuffled = puzzle
    _stack(places, columns, shuffled, 0)
    for row in range(len(lines)):
        scene, length = start, 0
        for play in lines[row]:
            if play:
                scene, length = after(scene, abs(play), play < 0, places, draw), length + 1
        put_scene(ends, row, scene)
        depth = places[DEPTH, number(start.covers ^ scene.covers)]
        scores[row] = promise(scene, depth, length, hidden, places, draw, taste)


@compiled
def _try_out(
    puzzle: Puzzle,
    ends: Numbers,
    rivals: Numbers,
    scores: Numbers,
    space: Workspace,
    seed: int,
    guesses: int,
    budget: int,
) -> None:
    start, hidden, draw, taste, places, columns, shuffled = puzzle
    work = guess = 0
    while guess < guesses and work < budget:
        if guess % len(shuffled) == 0:
            seed = _shuffle(shuffled, seed)
        _stack(places, columns, shuffled, guess)
        for row in rivals:
            scene = scene_in(ends, row)
            scene = turned_up(scene, start.covers ^ scene.covers, places)
            won, turned, work = play_out(scene, hidden, places, draw, taste, space, work + 1)
            scores[row] += WIN * won + TURN_UP * turned
        guess += 1


@inlined
def _shuffle(cards: Numbers, seed: int) -> int:
    for at in range(1, len(cards)):
        seed, bits = next_random(seed)
        other = bits % (at + 1)
        cards[at], cards[other] = cards[other], cards[at]
    return seed


@inlined
def _stack(places: Numbers, columns: Numbers, hidden: Numbers, at: int) -> None:
    """Put the hidden cards under the covers, starting with number `at` and wrapping round.

    Each shuffle is used at every offset, so each card lies in each place equally often.
    """
    for column in range(len(columns)):
        card = columns[column, 0]
        for depth in range(columns[column, 1], 0, -1):
            places[DEPTH, number(card)] = depth
            beneath = hidden[at % len(hidden)]
            places[BENEATH, number(card)] = beneath
            card, at = beneath, at + 1
        places[DEPTH, number(card)] = 0
