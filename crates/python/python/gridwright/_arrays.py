"""Anything like an array, as the arrays that the native module takes."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray


def grid(cells: ArrayLike) -> tuple[NDArray[Any], NDArray[np.bool_] | None]:
    """Rows of this machine's numbers, and their mask. Few arrays need a copy."""
    array = np.asarray(cells)
    dtype = array.dtype
    if array.ndim != 2:
        raise ValueError(f"expected a 2-D array, found one of shape {array.shape}")
    if dtype.kind not in "biuf":
        raise ValueError(f"expected booleans or real numbers, found {dtype}")
    if dtype.kind == "b":
        array = array.view(np.uint8)
    elif dtype.char == "g":
        array = array.astype(np.float64)
    elif not (dtype.isnative and array.flags.aligned):
        array = array.astype(dtype.newbyteorder("="))
    if isinstance(cells, np.ma.MaskedArray) and np.ma.is_masked(cells):
        return array, np.ma.getmaskarray(cells)
    return array, None


def filled(cells: ArrayLike) -> NDArray[np.uint8]:
    """Contiguous rows of bytes, with 0 where a cell is 0 or masked and nowhere else."""
    array, masked = grid(cells)
    if masked is not None:
        array = np.where(masked, 0, array)
    if array.dtype.kind == "f" and np.isnan(array).any():
        raise ValueError("a cell is NaN, which is neither full nor empty")
    if array.itemsize > 1:
        array = array != 0
    return np.ascontiguousarray(array).view(np.uint8)


def states(cells: ArrayLike) -> NDArray[np.uint8]:
    """Contiguous rows of bytes that keep their values, with 0 where a cell is masked."""
    array, masked = grid(cells)
    if masked is not None:
        array = np.where(masked, 0, array)
    with np.errstate(invalid="ignore"):
        narrow = np.ascontiguousarray(array, np.uint8)
    if array.dtype != np.uint8 and not np.array_equal(narrow, array):
        raise ValueError("a cell's state is a whole number from 0 to 255")
    return narrow
