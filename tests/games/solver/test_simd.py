import numba
import numpy as np
import pytest

from games.solver.simd import STRIDE, WIDTH, multiply

compiled = numba.njit(lambda *arguments: multiply(*arguments))


@pytest.mark.parametrize("count", [0, STRIDE, 25 * STRIDE])
def test_the_instructions_agree_with_numpy(count):
    chance = np.random.default_rng(count)
    inputs, matrix = chance.random(120, np.float32), chance.random((120, WIDTH), np.float32)
    outputs = np.ones(WIDTH, np.float32)
    compiled(inputs, count, matrix, outputs)
    assert outputs == pytest.approx(inputs[:count] @ matrix[:count], rel=1e-5)
