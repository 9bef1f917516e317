"""Oceans, lakes, shores, bays and peninsulas of a land mask or a heightmap."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import Any, Literal, Protocol, TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gridwright import _arrays, _native

__all__ = ["Class", "Options", "classify", "features"]


class Class(IntEnum):
    """The values that `classify` returns."""

    NODATA = 0
    OCEAN = 1
    BAY = 2
    LAKE = 3
    MOUNTAIN = 4
    COAST = 5
    PENINSULA = 6


class _Crs(Protocol):
    def to_epsg(self) -> int | None: ...


class Options(TypedDict, total=False):
    """The keywords of `classify`, which describes them, and of `features`."""

    sea_level: float | None
    land: ArrayLike | None
    water: ArrayLike | None
    nodata: Literal["water", "land"] | None
    transform: Iterable[float] | None
    crs: int | str | _Crs | None
    outside: Literal["ocean", "wrap", "none"] | None
    ocean: Literal["edge", "largest", "points"] | None
    ocean_at: ArrayLike | None
    connectivity: Literal[4, 8]
    radius: int | None
    min_area: int | None
    memory: int | None


def classify(
    cells: ArrayLike,
    /,
    *,
    only: Class | str | Sequence[Class | str] | None = None,
    **options: Unpack[Options],
) -> NDArray[np.uint8]:
    """Return the `Class` of each cell of a 2-D array.

    Args:
        cells: A mask of two values, of which the higher is land, or any numbers with
            `sea_level`, `land` or `water`. NaN and masked cells are no data.
        only: Return a plain mask instead, with 1 for these classes.
        sea_level: Land is what lies above this height.
        land: The value or values that are land.
        water: The value or values that are water.
        nodata: What no-data cells are to their neighbours, "water" or "land". They
            come back as 0. It is needed if the map has two other values or more.
        transform: An `Affine`, or its six numbers in rasterio's order.
        crs: An EPSG code such as 4326 or "EPSG:4326", or a rasterio or pyproj CRS.
        outside: What lies past the edge: "ocean", "wrap" or "none". The default is
            "wrap" if `transform` spans 360° of longitude, else "ocean".
        ocean: Which water is ocean: "edge", "largest" or "points". The default is
            "largest" under "wrap", else "edge".
        ocean_at: A point `(x, y)`, or several, whose water is ocean too. Without
            `transform`, x is the column and y the row.
        connectivity: With 8, water passes diagonally.
        radius: Bays and peninsulas are what no disc of this many cells' radius can
            reach. The default is the exact rules, which see one cell's width.
        min_area: First merge each body with fewer cells into its largest neighbour.
        memory: The most bytes to use, beside the arrays in and out.

    Raises:
        ValueError: The map is ambiguous or past a limit, or an option does not suit it.
        MemoryError: The work would pass the memory limit.
    """
    wanted = None if only is None else _as_bits(only)
    array, masked = _arrays.grid(cells)
    terrain = _terrain(array, masked, **options)
    classes = np.empty(array.shape, np.uint8)
    terrain.fill(classes)
    if wanted is not None:
        np.right_shift(wanted, classes, out=classes)
        classes &= 1
    return classes


def features(
    cells: ArrayLike, /, **options: Unpack[Options]
) -> dict[str, NDArray[Any]]:
    """Return a table of every island and lake, as columns for `pandas.DataFrame`.

    The arguments are those of `classify`. With `radius`, the table has each bay,
    strait, peninsula and isthmus too. `area_km2` and `shore_km` need `transform` and
    `crs`. They are NaN where unknown, as is the `parent` of a feature that has none.
    """
    names, numbers, kinds = _terrain(*_arrays.grid(cells), **options).features()
    table = dict(zip(names, numbers.reshape(len(names), -1), strict=True))
    for name in ("id", "cells", "shore_cells"):
        table[name] = table[name].astype(np.int64)
    table["kind"] = np.array([kind for kind, _ in kinds], object).repeat(
        [rows for _, rows in kinds]
    )
    return table


def _terrain(
    cells: NDArray[Any],
    masked: NDArray[np.bool_] | None,
    *,
    sea_level: float | None = None,
    land: ArrayLike | None = None,
    water: ArrayLike | None = None,
    nodata: str | None = None,
    transform: Iterable[float] | None = None,
    crs: int | str | _Crs | None = None,
    outside: str | None = None,
    ocean: str | None = None,
    ocean_at: ArrayLike | None = None,
    connectivity: int = 4,
    radius: int | None = None,
    min_area: int | None = None,
    memory: int | None = None,
) -> _native.Terrain:
    return _native.Terrain(
        cells,
        masked,
        sea_level,
        [] if land is None else np.ravel(land).tolist(),
        [] if water is None else np.ravel(water).tolist(),
        nodata,
        None if transform is None else _six_numbers(transform),
        None if crs is None else _epsg_code(crs),
        outside,
        ocean,
        [] if ocean_at is None else np.reshape(ocean_at, (-1, 2)).tolist(),
        str(connectivity),
        radius,
        min_area or 0,
        memory,
    )


def _as_bits(classes: Class | str | Sequence[Class | str]) -> np.uint8:
    bits = 0
    for kind in np.ravel(np.array(classes, object)):
        named = Class.__members__.get(str(kind).upper(), kind)
        bits |= 1 << Class(named)
    return np.uint8(bits)


def _six_numbers(transform: Iterable[float]) -> list[float]:
    match list(transform):
        case [a, b, c, d, e, f, 0, 0, 1]:
            return [a, b, c, d, e, f]
        case [_, _, 0, _, 0, _]:
            raise ValueError("transform is in GDAL's order: use Affine.from_gdal")
        case [a, b, c, d, e, f]:
            return [a, b, c, d, e, f]
    raise ValueError("transform is an Affine, or its first six numbers")


def _epsg_code(crs: int | str | _Crs) -> int:
    code = crs.to_epsg() if hasattr(crs, "to_epsg") else crs
    digits = str(code).upper().removeprefix("EPSG:")
    if not digits.isdecimal():
        raise ValueError("crs needs an EPSG code, such as 4326; or leave it out")
    return int(digits)
