"""Oceans, lakes, shores, bays and peninsulas of a land mask or a heightmap."""

from collections.abc import Sequence
from enum import IntEnum
from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gridwright import _maps, _native
from gridwright._maps import Options

__all__ = ["Class", "Options", "classify", "features", "summary"]


class Class(IntEnum):
    """The values that `classify` returns."""

    NODATA = 0
    OCEAN = 1
    BAY = 2
    LAKE = 3
    MOUNTAIN = 4
    COAST = 5
    PENINSULA = 6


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
            `sea_level`, `land` or `water`. NaN and masked cells are no data. A
            `DataArray` brings its fill value, coordinates, CRS and CF attributes.
        only: Return a plain mask instead, with 1 for these classes.
        sea_level: Land is what lies above this height.
        depth: The values are depths. `sea_level` is still a height, by default 0.
        land: The values that are land: a number, a `range`, text such as "1..200"
            with both ends included, or a list of those.
        water: The values that are water, likewise.
        nodata: What no-data cells are to their neighbours, "water", "land" or "none".
            They come back as 0. It is needed if the map has two other values or more.
        transform: An `Affine`, or its six numbers in rasterio's order.
        crs: An EPSG code such as 4326 or "EPSG:4326", WKT, or a rasterio or pyproj CRS.
        outside: What lies past the edge: "ocean", "wrap" or "none". The default is
            "wrap" if the map spans 360° of longitude, else "none" if it has a CRS, and
            else "ocean".
        ocean: Which water is ocean: "edge", "largest", "points" or "none". By default
            it is what touches an edge that is no pole, with the largest body under
            "wrap", unless it lies far inland on Earth.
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
    source = _maps.tidy(cells, options)
    terrain = _native.Terrain(source)
    classes = np.empty(source.cells.shape, np.uint8)
    terrain.fill(classes)
    if wanted is not None:
        np.right_shift(wanted, classes, out=classes)
        classes &= 1
    return classes.T if source.is_turned else classes


def summary(cells: ArrayLike, /, **options: Unpack[Options]) -> dict[str, Any]:
    """Return what the command prints about a map, as with its `--json`.

    The arguments are those of `classify`. The keys are `width`, `height`, `counts`,
    `nodata`, `oceans`, `largest_lakes` and `choices`.
    """
    source = _maps.tidy(cells, options)
    counts, oceans, lakes, choices = _native.Terrain(source).summary()
    height, width = source.cells.shape
    return {
        "width": width,
        "height": height,
        "counts": dict(counts),
        "nodata": width * height - sum(count for _, count in counts),
        "oceans": oceans,
        "largest_lakes": [{"cells": size, "x": x, "y": y} for size, x, y in lakes],
        "choices": dict(choices),
    }


def features(
    cells: ArrayLike, /, *, all_scales: bool = False, **options: Unpack[Options]
) -> dict[str, NDArray[Any]]:
    """Return a table of every island and lake, as columns for `pandas.DataFrame`.

    The arguments are those of `classify`. With `radius`, the table has each bay,
    strait, peninsula and isthmus too. `area_km2` and `shore_km` need `transform` and
    `crs`. They are NaN where unknown, as is the `parent` of a feature that has none.

    With `all_scales` in place of a radius, it has the bays, peninsulas and straits of
    every size, and columns for their closing lines.
    """
    if all_scales and options.get("radius") is not None:
        raise ValueError("all_scales and radius exclude each other")
    terrain = _native.Terrain(_maps.tidy(cells, options))
    names, numbers, kinds = terrain.features(bool(all_scales))
    table = dict(zip(names, numbers.reshape(len(names), -1), strict=True))
    for name in ("id", "cells", "shore_cells"):
        table[name] = table[name].astype(np.int64)
    if all_scales:
        table["half_disc"] = table["half_disc"] == 1
    table["kind"] = np.array([kind for kind, _ in kinds], object).repeat(
        [rows for _, rows in kinds]
    )
    return table


def _as_bits(classes: Class | str | Sequence[Class | str]) -> np.uint8:
    bits = 0
    for kind in np.ravel(np.array(classes, object)):
        named = Class.__members__.get(str(kind).upper(), kind)
        bits |= 1 << Class(named)
    return np.uint8(bits)
