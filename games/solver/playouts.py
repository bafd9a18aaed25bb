"""A quick player that plans through the stock, but never looks at a face-down card.

It searches a little for ways to turn a card up, takes the one that leaves the most promising
scene, and only then sees the card. A player that saw them all would overrate any choice that
pays only when later guesses are right.
"""

from typing import NamedTuple

import numpy as np

from games.solver.cardsets import DECK, lowest, number, safe, size
from games.solver.compiling import inlined
from games.solver.positions import Numbers
from games.solver.scenes import (
    DEPTH,
    Scene,
    after,
    plays,
    put_scene,
    scene_in,
    turned_up,
)
from games.solver.tastes import Taste, promise

# One search meets about this many scenes at most.
TURN_UP_BUDGET = 100
ENDGAME_BUDGET = 12

# A workspace has a row for each scene of a search: the scene itself, then these.
_TRIED_LAYING, _TRIED_RAISING, _LENGTH, _REGROUPED = 6, 7, 8, 9
_ROWS = TURN_UP_BUDGET + 64  # the last scene to be expanded may add a row for each of its plays
_SLOTS = 1024


class Workspace(NamedTuple):
    queue: Numbers
    met: Numbers  # hashes of the scenes met; a collision costs only a repeat


def workspace() -> Workspace:
    return Workspace(np.zeros((_ROWS, _REGROUPED + 1), np.int64), np.zeros(_SLOTS, np.int64))


@inlined
def play_out(
    scene: Scene, hidden: int, places: Numbers, draw: int, taste: Taste, space: Workspace, work: int
) -> tuple[bool, int, int]:
    """Whether the player wins, how many cards it turns up, and `work` plus the scenes it met.

    `hidden` is the set of cards that have been face down. `work` must never be the same twice
    for one workspace: it tells the searches apart.
    """
    turned = 0
    # With draw one, a game with no face-down card is as good as won.
    while scene.covers or (draw > 1 and scene.talon):
        covers, hidden = scene.covers, hidden & ~scene.up
        forced = plays(scene)[1] & safe(scene.raised) & (DECK if draw == 1 else scene.up)
        if forced:
            scene = after(scene, lowest(forced), forced > 0, places, draw)
        else:
            reached, met = _search(scene, hidden, places, draw, taste, space, work)
            work += met
            if reached == scene:
                return False, turned, work
            scene = reached
        if scene.covers != covers:
            scene = turned_up(scene, covers ^ scene.covers, places)
            turned += 1
    return True, turned, work


@inlined
def _search(
    start: Scene,
    hidden: int,
    places: Numbers,
    draw: int,
    taste: Taste,
    space: Workspace,
    stamp: int,
) -> tuple[Scene, int]:
    """The best scene to go to, or `start` if none gains anything; and how many were met.

    Breadth first over the direct routes of `games.rules.hints.routes`, to one play past the
    nearest turn-up.
    """
    queue, met = space
    budget = TURN_UP_BUDGET if start.covers else ENDGAME_BUDGET
    best, most, longest = start, -DECK, budget
    _store(queue, 0, start, 0, 0, 0, 0)
    row, rows = 0, 1
    while row < rows and queue[row, _LENGTH] <= longest:
        scene, length = scene_in(queue, row), queue[row, _LENGTH]
        layable, raisable = plays(scene)
        goes_on = length < longest and rows < budget
        for rises in (True, False):
            allowed = raisable if rises else layable
            opened = allowed & ~queue[row, _TRIED_RAISING if rises else _TRIED_LAYING]
            cards = opened & scene.covers
            if goes_on:
                cards |= (allowed if queue[row, _REGROUPED] else opened) & ~scene.covers
            while cards:
                card = lowest(cards)
                cards ^= card
                reached = after(scene, card, rises, places, draw)
                if card & scene.covers:
                    depth = places[DEPTH, number(card)]
                    worth = promise(reached, depth, length, hidden, places, draw, taste)
                    if worth > most:
                        best, most, longest = reached, worth, min(longest, length + 1)
                elif _is_new(reached, met, stamp):
                    regroups = int(draw > 1 and reached.talon != scene.talon)
                    _store(queue, rows, reached, layable, raisable, length + 1, regroups)
                    rows += 1
        row += 1
    if best.covers == start.covers:
        best = _best_gain(queue, rows, hidden, places, draw, taste)
    return best, rows


@inlined
def _best_gain(
    queue: Numbers, rows: int, hidden: int, places: Numbers, draw: int, taste: Taste
) -> Scene:
    """With no turn-up in reach: the best scene with a shorter talon or higher foundations."""
    start = best = scene_in(queue, 0)
    most = -DECK
    for row in range(1, rows):
        scene = scene_in(queue, row)
        if scene.talon != start.talon or size(scene.raised) > size(start.raised):
            worth = promise(scene, 0, queue[row, _LENGTH], hidden, places, draw, taste)
            if worth > most:
                best, most = scene, worth
    return best


@inlined
def _is_new(scene: Scene, met: Numbers, stamp: int) -> bool:
    mixed = stamp
    for cards in (scene.raised, scene.up, scene.anchors, scene.drawable):
        mixed = (mixed + cards) * 0x2545F4914F6CDD1D
    slot = mixed >> 50 & _SLOTS - 1
    is_new = bool(met[slot] != mixed)
    met[slot] = mixed
    return is_new


@inlined
def _store(
    queue: Numbers, row: int, scene: Scene, layable: int, raisable: int, length: int, regroups: int
) -> None:
    put_scene(queue, row, scene)
    queue[row, _TRIED_LAYING], queue[row, _TRIED_RAISING] = layable, raisable
    queue[row, _LENGTH], queue[row, _REGROUPED] = length, regroups
