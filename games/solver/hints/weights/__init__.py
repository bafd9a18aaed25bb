"""The evaluation's weights: a file for each network, written by `python -m benchmarks.weights`.

A row of a file names an input or a hidden unit, and gives its weight for each unit of the next
layer. Rows of zeros are left out.
"""

import csv
from functools import cache
from pathlib import Path

import numpy as np

from games.solver.hints.evaluation import INPUTS, ROWS
from games.solver.hints.state import NO_LIMIT
from games.solver.simd import WIDTH, Floats

FOLDER = Path(__file__).parent
ONE = 4096  # a weight of one, in a file's whole numbers
# By the draw, the mean of `games.solver.luck.opening_chance` over random deals. It depends on the
# weights, and `python -m benchmarks.luck_constants` measures it.
MEAN_OPENING_CHANCE = {1: 0.7114, 3: 0.4157}
SHAPE = (NO_LIMIT + 1, ROWS, WIDTH)
_NAMES = (*INPUTS, *(f"layer {layer} unit {unit}" for layer in (1, 2) for unit in range(WIDTH)))


@cache
def weights_for(draw: int) -> Floats:
    """The networks of one draw, by the number of turn-overs left."""
    weights, row_of = blank_weights(), {name: row for row, name in enumerate(_NAMES)}
    for left, network in enumerate(weights):
        with _path(FOLDER, draw, left).open(newline="") as file:
            for name, *numbers in csv.reader(file):
                network[row_of[name]] = np.array(numbers, np.float32) / ONE
    return weights


def write_network(folder: Path, draw: int, left: int, network: Floats) -> None:
    rows = zip(_NAMES, np.rint(network * ONE).astype(int).tolist(), strict=True)
    with _path(folder, draw, left).open("w", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(
            [name, *row] for name, row in rows if any(row)
        )


def blank_weights() -> Floats:
    """Zeros that start at a cache line. A row that straddles two is slower to load."""
    count = int(np.prod(SHAPE))
    room = np.zeros(count + 16, np.float32)
    return room[-room.ctypes.data % 64 // 4 :][:count].reshape(SHAPE)


def _path(folder: Path, draw: int, left: int) -> Path:
    passes = "unlimited" if left == NO_LIMIT else f"{left}-turn-overs-left"
    return folder / f"draw-{draw}-{passes}.csv"
