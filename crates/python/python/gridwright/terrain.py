"""Oceans, lakes, bays, floods and distances on a land mask or a heightmap."""

import json
from collections.abc import Callable, Sequence
from enum import IntEnum
from typing import Any, Unpack

import numpy as np
from numpy.typing import NDArray

from gridwright import _maps, _native
from gridwright._coast import distance, flood, flood_level, mask, mask_summary
from gridwright._maps import Map, Options, Path
from gridwright._preview import preview

__all__ = [
    "Class",
    "Features",
    "Options",
    "classify",
    "distance",
    "features",
    "flood",
    "flood_level",
    "mask",
    "mask_summary",
    "preview",
    "summary",
]


class Class(IntEnum):
    """The values that `classify` returns."""

    NODATA = 0
    OCEAN = 1
    BAY = 2
    LAKE = 3
    MOUNTAIN = 4
    COAST = 5
    PENINSULA = 6


_CLASS_ATTRIBUTES = {
    "_FillValue": np.uint8(0),
    **_maps.flags([it.name.lower() for it in Class if it], 1),
}


class Features(dict[str, NDArray[Any]]):
    """The columns that `features` returns. A copy or a pickle is a plain `dict`."""

    _outlines: Callable[[], bytes]
    _ids: Callable[[], Any]

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        """The rows with their outlines, as for `GeoDataFrame.from_features`.

        They are in WGS 84 degrees, as in the command's GeoJSON. A map that cannot be
        put in those keeps its own coordinates.
        """
        collection: dict[str, Any] = json.loads(self._outlines())
        return collection

    def ids(self) -> Any:
        """Return for each cell the `id` of the smallest feature that holds it, or 0."""
        return self._ids()

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (list(self.items()),)


def classify(
    cells: Map,
    /,
    *,
    only: Class | str | Sequence[Class | str] | None = None,
    output: Path | None = None,
    **options: Unpack[Options],
) -> Any:
    """Return the `Class` of each cell, as bytes: in a `DataArray` if the map is one.

    Args:
        cells: A mask of two values, of which the higher is land, or any numbers with
            `sea_level`, `land` or `water`. NaN and masked cells are no data. A
            `DataArray` brings its fill value, coordinates, CRS and CF attributes. A
            path, or a list of tiles, is read as the command reads it.
        only: Return a plain mask instead, with 1 for these classes.
        output: Write a `.tif` or `.nc` file instead.
        variable: The one to read, of a NetCDF file that has several maps.
        band: The one to read of a file, from 1.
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
        radius: Bays and peninsulas are what no disc of this radius can reach: a number
            of cells, or text such as "50km". The default is the exact rules.
        min_area: First merge each body with fewer cells into its largest neighbour.
        memory: The most bytes to use, beside the arrays in and out.

    Raises:
        ValueError: The map is ambiguous or past a limit, or an option does not suit it.
        MemoryError: The work would pass the memory limit.
    """
    wanted = None if only is None else _as_bits(only)
    source = _maps.tidy(cells, options, output)
    terrain = _native.Terrain(source)
    if output is not None:
        return terrain.write(output, int(wanted or 0))
    classes = terrain.classes()
    if wanted is None:
        return _maps.like(cells, source, classes, "class", _CLASS_ATTRIBUTES)
    np.right_shift(wanted, classes, out=classes)
    classes &= 1
    name = "_or_".join(it.name.lower() for it in Class if wanted >> it & 1)
    return _maps.like(cells, source, classes, "mask", _maps.flags(["other", name], 0))


def summary(cells: Map, /, **options: Unpack[Options]) -> dict[str, Any]:
    """Return what the command prints about a map, as with its `--json`.

    The arguments are those of `classify`. The keys are `width`, `height`, `counts`,
    `areas_km2`, `nodata`, `oceans`, `largest_lakes` and `choices`.
    """
    terrain = _native.Terrain(_maps.tidy(cells, options))
    (width, height), sizes, oceans, lakes, choices = terrain.summary()
    areas = {name: area for name, _, area in sizes if area is not None}
    return {
        "width": width,
        "height": height,
        "counts": {name: count for name, count, _ in sizes},
        "areas_km2": areas or None,
        "nodata": width * height - sum(count for _, count, _ in sizes),
        "oceans": oceans,
        "largest_lakes": [{"cells": size, "x": x, "y": y} for size, x, y in lakes],
        "choices": dict(choices),
    }


def features(
    cells: Map, /, *, all_scales: bool = False, **options: Unpack[Options]
) -> Features:
    """Return a table of every island and lake, as columns for `pandas.DataFrame`.

    The arguments are those of `classify`. With `radius`, the table has each bay,
    strait, peninsula and isthmus too. `area_km2` and `shore_km` need `transform` and
    `crs`. They are NaN where unknown, as is the `parent` of a feature that has none.

    With `all_scales` in place of a radius, it has the bays, peninsulas and straits of
    every size, and columns for their closing lines.
    """
    if all_scales and options.get("radius") is not None:
        raise ValueError("all_scales and radius exclude each other")
    source, all_scales = _maps.tidy(cells, options), bool(all_scales)
    terrain = _native.Terrain(source)
    names, numbers, kinds = terrain.features(all_scales)
    table = Features(zip(names, numbers.reshape(len(names), -1), strict=True))
    table._outlines = lambda: terrain.outlines(all_scales)
    table._ids = lambda: _maps.like(cells, source, terrain.ids(all_scales), "id", {})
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
