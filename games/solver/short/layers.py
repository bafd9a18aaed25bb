"""The layers of a beam search: the room for their states, and choosing those that go on."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.solver.jit import inlined
from games.solver.positions import Layout, Numbers
from games.solver.short.estimate import MOVE
from games.solver.short.state import State
from games.solver.table import zeros

MOST_LAYERS = 120
CHILDREN = 8  # the room for them, for each state of a layer
# Scores are sorted by counting. The last bucket takes all that are far behind the best.
_BUCKETS, _BUCKET = 256, MOVE // 12
MOST_MOVES = 1023  # all ones, to serve as a mask

# A row holds a state and then these. A link is the parent's row, above the byte of the play.
PENALTY, SCORE, LINK = range(len(State._fields), len(State._fields) + 3)


class BeamWorkspace(NamedTuple):
    layer: Numbers
    children: Numbers
    ranking: NDArray[np.int32]  # the children's rows, best first
    buckets: Numbers
    links: NDArray[np.int32]  # by layer and row
    seen: Numbers  # hashes of the states kept, each with its moves; a collision costs only a repeat
    penalties: Numbers  # by card number
    waste_penalties: Numbers  # by the size of the waste, for the state at hand
    outline: Numbers


def workspace(width: int) -> BeamWorkspace:
    # The last state to be expanded may add a child for each play that there is.
    children = width * CHILDREN + 2 * 52
    return BeamWorkspace(
        zeros(width * (LINK + 1), np.int64).reshape(width, -1),
        zeros(children * (LINK + 1), np.int64).reshape(-1, LINK + 1),
        zeros(children, np.int32),
        np.zeros(_BUCKETS + 1, np.int64),
        zeros(MOST_LAYERS * width, np.int32).reshape(-1, width),
        zeros(16 << width.bit_length(), np.int64),
        np.zeros(52, np.int64),
        np.zeros(53, np.int64),
        np.zeros(3 * MOST_LAYERS + 52, np.int64),
    )


@inlined
def next_layer(layout: Layout, space: BeamWorkspace, count: int, depth: int) -> int:
    """Make the best new children the next layer, and count them."""
    layer, children, ranking, buckets, links, seen = space[:6]
    lowest_score = 1 << 62
    for row in range(count):
        lowest_score = min(lowest_score, children[row, SCORE])
    for bucket in range(len(buckets) if count else 0):
        buckets[bucket] = 0
    for row in range(count):
        children[row, SCORE] = min((children[row, SCORE] - lowest_score) // _BUCKET, _BUCKETS - 1)
        buckets[children[row, SCORE] + 1] += 1
    for bucket in range(_BUCKETS if count else 0):
        buckets[bucket + 1] += buckets[bucket]
    for row in range(count):
        ranking[buckets[children[row, SCORE]]] = row
        buckets[children[row, SCORE]] += 1

    rows = 0
    for row in ranking[:count]:
        child = state_in(children, row)
        if child.unmoved & layout.obstacles and _is_new(child, seen):
            put_state(layer, rows, child)
            layer[rows, PENALTY], links[depth, rows] = children[row, PENALTY], children[row, LINK]
            rows += 1
            if rows == len(layer):
                break
    return rows


@inlined
def _is_new(state: State, seen: Numbers) -> bool:
    """False if these cards were reached in as few moves, on whichever twins they lay."""
    mixed = (state.unmoved | state.talon_offset << 52) * 0x2545F4914F6CDD1D
    mixed = (mixed ^ mixed >> 32 ^ state.foundation) * 0x2545F4914F6CDD1D
    slot, mixed = mixed >> 36 & len(seen) - 1, mixed & ~MOST_MOVES
    if seen[slot] & ~MOST_MOVES == mixed and seen[slot] & MOST_MOVES <= state.moves:
        return False
    seen[slot] = mixed | state.moves
    return True


@inlined
def put_state(rows: Numbers, at: int, state: State) -> None:
    rows[at, 0], rows[at, 1], rows[at, 2], rows[at, 3], rows[at, 4], rows[at, 5] = state


@inlined
def state_in(rows: Numbers, at: int) -> State:
    return State(rows[at, 0], rows[at, 1], rows[at, 2], rows[at, 3], rows[at, 4], rows[at, 5])
