"""Batches of boards, array to array."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gridwright import _arrays, _native


def step(
    boards: ArrayLike,
    generations: float | str = 1,
    rule: str = "B3/S23",
    wrap: bool = True,
) -> NDArray[Any]:
    """Return the boards so many generations later: 0 and 1, in the same shape and dtype.

    Args:
        boards: An array of shape `[..., height, width]`, in which all but 0 are alive.
        rule: Any two-state rule. Under B0 too, 1 means alive.
        wrap: Whether each board is a torus. If not, all round it is dead for ever.
    """
    array = np.asanyarray(boards)
    if array.ndim < 2:
        raise ValueError(
            f"expected [..., height, width], found the shape {array.shape}"
        )
    *batch, height, width = array.shape
    count = math.prod(batch)
    cells = _arrays.filled(array.reshape(count * height, width))
    cells = cells.reshape(count, height, width)
    out = np.empty_like(cells)
    _native.step_boards(cells, out, generations, rule, bool(wrap))
    after: NDArray[Any] = out.reshape(array.shape)
    return after.view(array.dtype) if array.itemsize == 1 else after.astype(array.dtype)
