"""Floods, distances and model masks. `gridwright.terrain` is their public home."""

from collections.abc import Iterable
from typing import Any, NamedTuple, Unpack

import numpy as np
from numpy.typing import ArrayLike

from gridwright import _maps, _native
from gridwright._maps import FloodOptions, Map, Options, Path


def distance(
    cells: Map,
    /,
    *,
    lakes: bool = False,
    output: Path | None = None,
    **options: Unpack[Options],
) -> Any:
    """Return each cell's distance to the coast, as 32-bit floats.

    It runs from the cell's centre to the nearest centre across the shore, and is
    positive in the ocean and negative elsewhere. The unit is the true kilometre, or the
    cell if the map has no CRS. No data is NaN. The other arguments are those of
    `classify`.

    Args:
        cells: A map, as for `classify`.
        lakes: Lakes have coasts too, and positive distances.
        output: Write a `.tif` or `.nc` file instead, which need not fit in memory.
    """
    source = _maps.tidy(cells, options, output)
    distances, unit = _native.Terrain(source).distance(lakes, output)
    attributes = {"units": unit, "_FillValue": np.float32("nan")}
    return _maps.like(cells, source, distances, "distance", attributes)


def flood_level(
    heights: Map,
    /,
    sea_level: float = 0,
    *,
    output: Path | None = None,
    **options: Unpack[FloodOptions],
) -> Any:
    """Return the lowest level at which the sea reaches each cell, as 32-bit floats.

    The sea is the ocean that `classify` finds at `sea_level`, and has that level
    itself. So `flood_level(heights) <= 2` is the sea after a rise of 2. No data is NaN,
    and what it walls off is infinite. The other arguments are those of `classify`.
    """
    source = _maps.tidy(heights, {**options, "sea_level": sea_level or None}, output)
    levels, units = _native.flood_level(source, output)
    attributes = {"units": units, "positive": "up", "_FillValue": np.float32("nan")}
    return _maps.like(heights, source, levels, "flood_level", attributes)


def flood(
    heights: Map,
    /,
    rise: ArrayLike,
    *,
    sea_level: float = 0,
    **options: Unpack[FloodOptions],
) -> list[dict[str, Any]]:
    """Return what each rise adds to the sea, as rows for `pandas.DataFrame`.

    A row has the `rise`, its `cells`, and their `area_km2`, which is None if the map has
    no CRS. The other arguments are those of `flood_level`.
    """
    source = _maps.tidy(heights, {**options, "sea_level": sea_level or None})
    rows = _native.flood(source, np.ravel(rise).tolist())
    return _rows(("rise", "cells", "area_km2"), rows)


class Edits(NamedTuple):
    """What the native module does to an ocean."""

    connect: list[list[float]]
    passages: list[list[list[float]]]
    dams: list[list[list[float]]]
    fill_inlets: bool


def mask(
    cells: Map,
    /,
    *,
    connect: ArrayLike = (),
    passage: Iterable[Any] = (),
    dam: Iterable[Any] = (),
    fill_inlets: bool = False,
    output: Path | None = None,
    **options: Unpack[Options],
) -> Any:
    """Return an ocean in one piece for a model, with 1 for wet and 0 for dry.

    All other water is removed. `mask_summary` tells what was changed. The other
    arguments are those of `classify`.

    Args:
        cells: A map, as for `classify`.
        connect: A point `(x, y)` in a closed sea, or several. The channel that needs
            the least digging, or without heights the fewest cells, joins each.
        passage: A line of points that becomes water, or several.
        dam: A line of points that becomes land, or several.
        fill_inlets: Fill the dead ends that are one cell wide. No basin is cut off.
        output: Write a `.tif` or `.nc` file instead.
    """
    source = _maps.tidy(cells, options, output)
    wet = _native.mask(source, _edits(connect, passage, dam, fill_inlets), output)
    attributes = {"standard_name": "sea_binary_mask", **_maps.flags(["land", "sea"], 0)}
    return _maps.like(cells, source, wet, "mask", attributes)


def mask_summary(
    cells: Map,
    /,
    *,
    connect: ArrayLike = (),
    passage: Iterable[Any] = (),
    dam: Iterable[Any] = (),
    fill_inlets: bool = False,
    **options: Unpack[Options],
) -> dict[str, Any]:
    """Return what `mask` changes, as the command does with its `--json`.

    The keys are `wet`, `area_km2`, `opened`, `dammed`, `channels`, `ponds`,
    `pond_cells`, `largest_ponds` and `filled`.
    """
    edits = _edits(connect, passage, dam, fill_inlets)
    summary = _native.mask_summary(_maps.tidy(cells, options), edits)
    return summary | {
        "channels": _rows(("x", "y", "cells", "mouth", "highest"), summary["channels"]),
        "largest_ponds": _rows(("cells", "x", "y"), summary["largest_ponds"]),
    }


def _edits(
    connect: ArrayLike, passage: Iterable[Any], dam: Iterable[Any], fill_inlets: bool
) -> Edits:
    points = _maps.points(connect, "connect")
    return Edits(points, _lines(passage, "passage"), _lines(dam, "dam"), fill_inlets)


def _lines(lines: Iterable[Any], keyword: str) -> list[list[list[float]]]:
    lines = list(lines)
    is_one = bool(lines) and np.ndim(lines[0]) < 2
    return [_maps.points(line, keyword) for line in ([lines] if is_one else lines)]


def _rows(keys: tuple[str, ...], rows: Iterable[Any]) -> list[dict[str, Any]]:
    return [dict(zip(keys, row, strict=True)) for row in rows]
