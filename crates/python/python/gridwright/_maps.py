"""A map and the keywords about it, as the native module takes them."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, Protocol, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gridwright import _arrays, _labelled

Path = str | os.PathLike[str]
Map = ArrayLike | Path | Sequence[Path]


class _Crs(Protocol):
    def to_wkt(self) -> str: ...


class _Code(Protocol):
    def to_epsg(self) -> int | None: ...


class FloodOptions(TypedDict, total=False):
    """`Options`, for a call that has a `sea_level` of its own."""

    variable: str | None
    band: int | None
    depth: bool
    land: ArrayLike | range | None
    water: ArrayLike | range | None
    nodata: Literal["water", "land", "none"] | None
    transform: Iterable[float] | None
    crs: int | str | _Crs | _Code | None
    outside: Literal["ocean", "wrap", "none"] | None
    ocean: Literal["auto", "edge", "largest", "points", "none"] | None
    ocean_at: ArrayLike | None
    connectivity: Literal[4, 8]
    radius: int | str | None
    min_area: int | None
    memory: int | None


class Options(FloodOptions, total=False):
    """The keywords that say how to read and classify a map. See `classify`."""

    sea_level: float | None


class Input(NamedTuple):
    """What the native module reads a map from."""

    paths: list[Path]
    cells: NDArray[Any] | None
    masked: NDArray[np.uint8] | None
    is_boolean: bool
    own_crs: str | None
    nodata: list[str]
    attributes: dict[str, str]
    keywords: dict[str, Any]
    # Whether the caller's rows are the columns of `cells`.
    is_turned: bool


def tidy(cells: Map, options: Mapping[str, Any], output: Path | None = None) -> Input:
    """Take what a labelled array says of itself, unless the keywords say otherwise."""
    keywords = {
        name: _TIDIERS[name](value) if name in _TIDIERS else value
        for name, value in options.items()
        if value is not None
    }
    if paths := _paths(cells):
        _ensure_spared([*paths], output)
        return Input(paths, None, None, False, None, [], {}, keywords, False)
    _ensure_spared([getattr(cells, "encoding", {}).get("source", "")], output)
    labels = _labelled.read(cells, has_transform=options.get("transform") is not None)
    values = cells if labels.cells is None else labels.cells
    if not isinstance(values, np.ndarray):
        values = np.asarray(values)
    array, masked = _arrays.grid(values)
    is_boolean = values.dtype.kind == "b"
    return Input(
        [],
        array,
        None if masked is None else masked.view(np.uint8),
        is_boolean,
        labels.crs,
        # A comparison may hand down the attributes of the numbers that it compared.
        [] if is_boolean else labels.nodata,
        {} if is_boolean else labels.attributes,
        labels.keywords | keywords,
        labels.is_turned,
    )


def _paths(cells: Any) -> list[Path]:
    if isinstance(cells, np.ndarray):
        return []
    items = cells if isinstance(cells, list | tuple) else [cells]
    return list(items) if all(isinstance(it, str | os.PathLike) for it in items) else []


def _ensure_spared(inputs: list[Path], output: Path | None) -> None:
    if output is None or not os.path.exists(output):
        return
    if any(os.path.exists(it) and os.path.samefile(it, output) for it in inputs):
        raise ValueError(f"{output} is the input; name another file for the output")


def like(
    original: Any,
    source: Input,
    result: NDArray[Any] | None,
    name: str,
    attributes: dict[str, Any],
) -> Any:
    """Return a result as its map came: turned back, and labelled if that was."""
    if result is None:
        return None
    result = result.T if source.is_turned else result
    if not _labelled.is_labelled(original):
        return result
    return _labelled.like(original, result, name, attributes)


def flags(names: list[str], first: int) -> dict[str, Any]:
    """CF's attributes for values that count up from `first`."""
    values = np.arange(first, first + len(names), dtype=np.uint8)
    return {"flag_values": values, "flag_meanings": " ".join(names)}


def _values(values: Any) -> list[str]:
    """As text, which holds 64-bit integers and ranges exactly."""
    if isinstance(values, range) and values.step == 1 and values:
        return [f"{values.start}..{values.stop - 1}"]
    if isinstance(values, str):
        return values.split(",")
    if isinstance(values, list | tuple | set | range):
        return [text for value in values for text in _values(value)]
    numbers = np.ravel(values).tolist()
    return [str(int(it) if isinstance(it, bool) else it) for it in numbers]


def points(points: ArrayLike, keyword: str = "ocean_at") -> list[list[float]]:
    array = np.asarray(points)
    is_paired = array.ndim == 1 or array.shape[-1:] == (2,)
    if array.dtype.kind == "b" or not is_paired or array.size % 2:
        raise ValueError(
            f"{keyword} takes a point (x, y) or a list of them, and not a mask; "
            "with no transform, a mask's points are np.argwhere(mask)[:, ::-1]"
        )
    pairs: list[list[float]] = array.reshape(-1, 2).tolist()
    return pairs


def _six_numbers(transform: Iterable[float]) -> list[float]:
    match list(transform):
        case [a, b, c, d, e, f, 0, 0, 1]:
            return [a, b, c, d, e, f]
        case [_, _, 0, _, 0, _]:
            raise ValueError("transform is in GDAL's order: use Affine.from_gdal")
        case [a, b, c, d, e, f]:
            return [a, b, c, d, e, f]
    raise ValueError("transform is an Affine, or its first six numbers")


def _crs_text(crs: Any) -> str:
    if hasattr(crs, "to_wkt"):
        return str(crs.to_wkt())
    return str(crs.to_epsg() if hasattr(crs, "to_epsg") else crs)


_TIDIERS: dict[str, Callable[[Any], Any]] = {
    "land": _values,
    "water": _values,
    "ocean_at": points,
    "transform": _six_numbers,
    "crs": _crs_text,
}
