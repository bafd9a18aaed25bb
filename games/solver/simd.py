"""One layer of a small neural network, in vector instructions.

Numba makes nothing as fast from a plain loop, which keeps the sums in memory. The order of the
additions is fixed, so every processor gives the same result.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

Floats = NDArray[np.float32]

WIDTH = 32
STRIDE = 4  # rows added at once, into sums of their own


def _generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    inputs, matrix, outputs = (
        context.make_array(signature.args[at])(context, builder, values[at]).data
        for at in (0, 2, 3)
    )
    row, lanes = ir.VectorType(ir.FloatType(), WIDTH), ir.VectorType(ir.IntType(32), WIDTH)
    rows, whole = builder.bitcast(matrix, row.as_pointer()), values[1].type
    variable: Any = cgutils.alloca_once_value
    sums = [variable(builder, row(None)) for _ in range(STRIDE)]
    with cgutils.for_range_slice(builder, whole(0), values[1], whole(STRIDE)) as (first, _):
        for offset, total in enumerate(sums):
            at = builder.add(first, whole(offset))
            weight = builder.load(builder.gep(inputs, [at]))
            spread = builder.insert_element(row(None), weight, whole(0))
            spread = builder.shuffle_vector(spread, spread, lanes(None))
            product = builder.fmul(spread, builder.load(builder.gep(rows, [at]), align=4))
            builder.store(builder.fadd(builder.load(total), product), total)
    result = builder.load(sums[0])
    for total in sums[1:]:
        result = builder.fadd(result, builder.load(total))
    builder.store(result, builder.bitcast(outputs, row.as_pointer()), align=4)
    return context.get_dummy_value()


def _signature(context: Any, inputs: Any, count: Any, matrix: Any, outputs: Any) -> Any:
    arrays = inputs, matrix, outputs
    if all(array.dtype == types.float32 and array.layout == "C" for array in arrays):
        return types.void(inputs, types.int64, matrix, outputs), _generate
    return None


# For compiled code: write the first `count` rows of `matrix`, weighted by `inputs` and summed, to
# `outputs`. A row has `WIDTH` numbers, and `count` is a multiple of `STRIDE`.
multiply: Any = intrinsic(_signature)
