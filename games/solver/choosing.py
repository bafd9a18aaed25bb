"""Strong hints: choosing among the useful routes by guessing the face-down cards many times."""

import math
from collections.abc import Sequence

import numpy as np

from games.rules.hints import layouts
from games.rules.hints.routes import Route
from games.solver.cardsets import DECK, number
from games.solver.compiling import compiled, inlined
from games.solver.playouts import TASTES, Taste, Workspace, play_out, workspace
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

# The scenes that the play-outs of one choice may meet, for each draw.
BUDGETS = {1: 150_000, 3: 600_000}
MOST_ROUTES = 64
# A win is worth this many cards turned up.
WIN = 250


def choose(view: layouts.View, routes: Sequence[Route]) -> Route:
    """The route after which a quick player wins most often. Pass it to `advise`.

    All routes are tried on the same guesses, and after each round the worse half drops out.
    The guesses are seeded from `view`, so the same view always gets the same route.
    """
    routes = routes[:MOST_ROUTES]
    scene, places = stage(view)
    unseen = DECK & ~(scene.raised | scene.up | int(places[TALON_CARD].sum()))
    hidden = np.array(list(layouts.members(unseen)), np.int64)
    # Compiled code does not check its indexes.
    if len(hidden) != sum(view.buried.values()):
        raise ValueError("the board must hold each card once")
    if not all(layouts.card_of(route[-1]) in view.buried for route in routes):
        raise ValueError("each route must end by turning a card up")
    columns = np.array(sorted([SOLVER_BIT[card], depth] for card, depth in view.buried.items()))
    ends = np.zeros((len(routes), len(scene)), np.int64)
    _follow(scene, _lines(routes), places, view.draw, ends)
    scores = np.zeros(len(routes), np.int64)
    rivals = np.arange(len(routes))
    rounds = (len(routes) - 1).bit_length() or 1
    taste, budget = TASTES[view.draw], BUDGETS[view.draw] // rounds
    # With few cards face down, further guesses would only repeat the earlier ones.
    guesses = min(len(hidden) * math.factorial(len(hidden)), budget)
    for seed in range(scene.up, scene.up + rounds):
        gained = np.zeros(len(rivals), np.int64)
        _try_out(
            scene,
            ends[rivals],
            gained,
            places,
            columns,
            hidden,
            view.draw,
            taste,
            workspace(),
            seed,
            guesses,
            budget,
        )
        scores[rivals] += gained
        # Routes come with the plainest first, and so it wins a tie.
        rivals = rivals[np.lexsort((rivals, -scores[rivals]))][: (len(rivals) + 1) // 2]
    return routes[int(rivals[0])]


def _lines(routes: Sequence[Route]) -> Numbers:
    """A row of cards for each route, negated if they go to a foundation, and then zeros."""
    lines = np.zeros((len(routes), max(map(len, routes))), np.int64)
    for line, route in zip(lines, routes, strict=True):
        line[: len(route)] = [
            SOLVER_BIT.get(play) or -SOLVER_BIT[layouts.card_of(play)] for play in route
        ]
    return lines


@compiled
def _follow(start: Scene, lines: Numbers, places: Numbers, draw: int, ends: Numbers) -> None:
    for row in range(len(lines)):
        scene = start
        for play in lines[row]:
            if play:
                scene = after(scene, abs(play), play < 0, places, draw)
        put_scene(ends, row, scene)


@compiled
def _try_out(
    start: Scene,
    ends: Numbers,
    scores: Numbers,
    places: Numbers,
    columns: Numbers,
    hidden: Numbers,
    draw: int,
    taste: Taste,
    space: Workspace,
    seed: int,
    guesses: int,
    budget: int,
) -> None:
    work = guess = 0
    while guess < guesses and work < budget:
        if guess % len(hidden) == 0:
            seed = _shuffle(hidden, seed)
        _stack(places, columns, hidden, guess)
        for row in range(len(ends)):
            scene = scene_in(ends, row)
            scene = turned_up(scene, start.covers ^ scene.covers, places)
            won, turned, work = play_out(scene, places, draw, taste, space, work + 1)
            scores[row] += WIN * won + turned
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
