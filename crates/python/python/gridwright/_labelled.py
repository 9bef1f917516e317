"""What an xarray `DataArray` says of itself, by the CF conventions and rioxarray's.

It is known by its attributes, so that xarray need not be installed.
"""

from copy import copy
from dataclasses import dataclass, field
from typing import Any

import numpy as np

_EAST = {"degrees_east", "degree_east", "degrees_e", "degree_e", "degreese", "degreee"}
_NORTH = {
    "degrees_north",
    "degree_north",
    "degrees_n",
    "degree_n",
    "degreesn",
    "degreen",
}
_METRES = {"km": 1000.0, "kilometer": 1000.0, "kilometers": 1000.0, "kilometre": 1000.0}
_FILL_VALUES = ("_FillValue", "missing_value", "nodata", "nodatavals")
_PLACING = ("grid_mapping", "coordinates", "crs", "transform", "AREA_OR_POINT")
_ATTRIBUTES = ("standard_name", "units", "positive", "flag_values", "flag_meanings")


@dataclass
class Labels:
    """By default, those of an array that has none."""

    cells: Any = None
    is_turned: bool = False
    crs: str | None = None
    nodata: list[str] = field(default_factory=list)
    attributes: dict[str, str] = field(default_factory=dict)
    keywords: dict[str, Any] = field(default_factory=dict)


def is_labelled(array: Any) -> bool:
    """Whether it is a `DataArray`."""
    return (
        hasattr(array, "dims") and hasattr(array, "coords") and hasattr(array, "attrs")
    )


def like(array: Any, values: Any, name: str, attributes: dict[str, Any]) -> Any:
    """Other values on the same grid, with none of what described the old ones."""
    result = array.copy(deep=False, data=values.reshape(array.shape)).rename(name)
    result.attrs = {it: array.attrs[it] for it in _PLACING if it in array.attrs}
    result.attrs |= {key: copy(it) for key, it in attributes.items() if it is not None}
    result.encoding = {
        it: array.encoding[it] for it in _PLACING if it in array.encoding
    }
    return result


def read(array: Any, *, has_transform: bool) -> Labels:
    """Read the labels. With `has_transform`, the coordinates play no part."""
    if not is_labelled(array):
        return Labels()
    for name in [name for name in array.dims if array.sizes[name] == 1]:
        if array.ndim > 2 and not _axis(array, name):
            array = array.squeeze(name)
    attrs = array.attrs
    labels = Labels(
        cells=array.values,
        crs=_crs(array),
        nodata=[it for name in _FILL_VALUES for it in _words(attrs.get(name, []))],
        attributes={
            it: " ".join(_words(attrs[it])) for it in _ATTRIBUTES if it in attrs
        },
    )
    if array.ndim == 2 and not has_transform:
        _place(array, labels)
    return labels


def _words(value: Any) -> list[str]:
    return [str(item) for item in np.ravel(value).tolist()]


def _axis(array: Any, name: Any) -> str | None:
    """Which of "lon", "lat", "x" and "y" a dimension is, if any."""
    attrs = array.coords[name].attrs if name in array.coords else {}
    units = str(attrs.get("units", "")).lower()
    words = {
        str(it).lower() for it in (name, attrs.get("standard_name"), attrs.get("axis"))
    }
    if units in _EAST or words & {"lon", "longitude"}:
        return "lon"
    if units in _NORTH or words & {"lat", "latitude"}:
        return "lat"
    return next(
        (it for it in "xy" if words & {it, f"projection_{it}_coordinate"}), None
    )


def _mapping_name(array: Any) -> Any:
    return array.attrs.get("grid_mapping") or array.encoding.get("grid_mapping")


def _grid_mapping(array: Any) -> dict[str, Any]:
    names = (_mapping_name(array), "spatial_ref", "crs")
    found = [it for it in names if it in array.coords]
    return dict(array.coords[found[0]].attrs) if found else {}


def _crs(array: Any) -> str | None:
    mapping = _grid_mapping(array)
    texts = [mapping.get("crs_wkt"), mapping.get("spatial_ref"), array.attrs.get("crs")]
    if text := next(filter(None, texts), None):
        return str(text).removeprefix("+init=")
    if {_axis(array, name) for name in array.dims} >= {"lon", "lat"}:
        return "EPSG:4326"
    # A mapping that stayed behind in the Dataset still says that cells are no unit.
    return str(mapping.get("grid_mapping_name") or _mapping_name(array) or "") or None


def _place(array: Any, labels: Labels) -> None:
    """Find the transform, with x along the rows."""
    rows, columns = array.dims
    if _axis(array, rows) in ("lon", "x") and _axis(array, columns) in ("lat", "y"):
        rows, columns = columns, rows
        labels.cells, labels.is_turned = labels.cells.T, True
    curved = [
        it for it in array.coords if array[it].ndim == 2 and _axis(array, it) == "lon"
    ]
    if curved and not labels.crs:
        # A curvilinear grid goes by index, and is still no island.
        line = np.unwrap(
            array[curved[0]].isel({rows: array.sizes[rows] // 2}), period=360
        )
        wraps = line.size > 2 and np.ptp(line) + 1.5 * abs(line[1] - line[0]) >= 360
        labels.crs, labels.keywords["outside"] = (
            "EPSG:4326",
            "wrap" if wraps else "none",
        )
        return
    if rows not in array.coords or columns not in array.coords:
        # rioxarray gives a rotated grid no coordinates along its dimensions.
        numbers = str(_grid_mapping(array).get("GeoTransform", "")).split()
        if len(numbers) == 6:
            c, a, b, f, d, e = map(float, numbers)
            labels.keywords["transform"] = [a, b, c, d, e, f]
        return
    x, y = (_spacing(array, name, labels.crs) for name in (columns, rows))
    if x and y:
        labels.keywords["transform"] = [x[1], 0, x[0], 0, y[1], y[0]]
    elif labels.crs:
        # An uneven grid goes by index, and is still no island.
        span = abs(x[1]) * array.sizes[columns] if x else 0
        wraps = _axis(array, columns) == "lon" and abs(span - 360) < 0.01
        labels.keywords["outside"] = "wrap" if wraps else "none"


def _spacing(array: Any, name: Any, crs: str | None) -> tuple[float, float] | None:
    """Where a dimension's first cell starts, and a cell's size, if all have one."""
    coordinate = array.coords[name]
    if coordinate.dtype.kind not in "iuf" or coordinate.size < 2:
        return None
    middles = np.asarray(coordinate, float)
    if _axis(array, name) == "lon":
        middles = np.unwrap(middles, period=360)
    if crs:
        middles = middles * _METRES.get(coordinate.attrs.get("units"), 1.0)
    step = (middles[-1] - middles[0]) / (middles.size - 1)
    error = np.abs(middles - np.linspace(middles[0], middles[-1], middles.size)).max()
    # Coordinates are often rounded to 32 bits, or to a few decimals.
    rounding = 2 * np.finfo(np.float32).eps * np.abs(middles).max()
    is_even = step != 0 and error <= max(0.02 * abs(step), min(rounding, abs(step) / 2))
    return (float(middles[0] - step / 2), float(step)) if is_even else None
