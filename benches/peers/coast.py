"""What modellers script today for a mask, a flood and a distance.

Usage: coast.py JOB ARGUMENT...

The jobs that start with `race` time the Python package beside a peer, and print a row.
Libraries are imported where they are used, so that a script pays only for its own.
"""

import json
import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
EARTH_KM = 6371.0088


def mask(source: str, target: str) -> int:
    """The largest body of water, joined across the seam, NetCDF to NetCDF."""
    import xarray
    from scipy import ndimage, sparse

    (heights,) = xarray.open_dataset(source).values()
    labels, count = ndimage.label(heights.values <= 0)
    west, east = labels[:, [0, -1]][(labels[:, 0] > 0) & (labels[:, -1] > 0)].T
    seam = sparse.coo_array((np.ones(west.size), (west, east)), (count + 1,) * 2)
    bodies = sparse.csgraph.connected_components(seam, directed=False)[1]
    sizes = np.bincount(bodies[1:], np.bincount(labels.ravel())[1:])
    wet = (bodies == sizes.argmax())[labels].view(np.int8)
    xarray.DataArray(wet, heights.coords, name="mask").to_netcdf(target)
    return int(wet.sum())


def are_equal(first: str, second: str) -> bool:
    import xarray

    return bool(xarray.open_dataarray(first).equals(xarray.open_dataarray(second)))


def rough_land(side: int) -> Array:
    """Noise at every scale down to one cell, of which a tenth lies below the sea."""
    import cv2

    random, heights = np.random.default_rng(1), np.zeros((2, 2), np.float32)
    for size in reversed(
        [side >> halvings for halvings in range(side.bit_length() - 2)]
    ):
        heights = cv2.resize(heights, (size, size))
        heights += (
            random.standard_normal((size, size), np.float32) * (side / size) ** 0.5
        )
    heights -= np.quantile(heights[::9, ::9], 0.1)
    return heights


def save_rough_land(side: str, target: str) -> int:
    import xarray

    heights = rough_land(int(side))
    xarray.DataArray(heights, name="z").to_netcdf(target)
    return heights.size


def race_flood(name: str, source: str) -> None:
    import diplib
    import xarray

    from gridwright import terrain
    from race import race

    (variable,) = xarray.open_dataset(source).values()
    heights = variable.values
    sea = terrain.classify(heights, sea_level=0, only=["ocean", "bay"])
    marker = np.where(sea, np.float32(0), np.float32("inf"))
    floor = np.maximum(heights, 0)

    def theirs() -> Array:
        return np.asarray(
            diplib.MorphologicalReconstruction(marker, floor, 1, "erosion")
        )

    ours = (lambda: terrain.flood_level(heights), np.asarray)
    race(name, ours, {"DIPlib reconstruction": (theirs, np.asarray)})


def levels_hold(source: str, target: str) -> bool:
    """Whether each cell spills to its lowest neighbour, and some seas are the right ones."""
    import cv2
    import xarray

    heights, levels = (xarray.open_dataarray(it).values for it in (source, target))
    cross = np.array([[0, 1, 0], [1, 1, 1], [0, 1, 0]], np.uint8)
    if not np.array_equal(levels, np.maximum(heights, cv2.erode(levels, cross))):
        return False
    rim = np.ones(heights.shape, bool)
    rim[1:-1, 1:-1] = False
    sea = rim & (heights <= 0)
    for level in (0, *np.quantile(levels[::99, ::99], [0.3, 0.6, 0.9])):
        low = (heights <= np.float32(level)).view(np.uint8)
        count, bodies = cv2.connectedComponents(low, connectivity=4)
        is_sea = np.bincount(bodies[sea], minlength=count) > 0
        if not np.array_equal(is_sea[bodies], levels <= np.float32(level)):
            return False
    return True


def race_noise_distance(name: str, side: str) -> None:
    """Both sides of the shore, where nearly every cell is on one."""
    import cv2

    from gridwright import terrain
    from race import race

    random = np.random.default_rng(1)
    land = (random.random((int(side),) * 2) < 0.35).view(np.uint8)

    def theirs() -> Array:
        water, dry = (
            cv2.distanceTransform(it, cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
            for it in (1 - land, land)
        )
        return water - dry

    def squares(distances: Array) -> Array:
        return np.asarray(np.rint(distances * np.abs(distances)))

    ours = (lambda: terrain.distance(land, lakes=True), squares)
    race(name, ours, {"OpenCV precise": (theirs, squares)})


def race_distance(name: str, source: str, surface: str) -> None:
    """Both sides of the shore, against one side on a plane."""
    import cv2
    import rasterio
    from scipy.spatial import KDTree

    from gridwright import terrain
    from race import race

    with rasterio.open(source) as file:
        land, transform, crs = file.read(1), file.transform, file.crs
    place = {"transform": transform, "crs": crs} if surface == "sphere" else {}
    sea = terrain.classify(land, only=["ocean", "bay"], **place)

    def theirs() -> Array:
        return cv2.distanceTransform(sea, cv2.DIST_L2, cv2.DIST_MASK_PRECISE)

    def on_sphere(cells: Array) -> Array:
        rows, columns = np.divmod(cells, sea.shape[1])
        x, y = np.radians(transform * (columns + 0.5, rows + 0.5))
        return np.stack([np.cos(y) * np.cos(x), np.cos(y) * np.sin(x), np.sin(y)], 1)

    wet = np.flatnonzero(sea)
    if place:
        wet = np.random.default_rng(1).choice(wet, 2000)
        shore = np.flatnonzero(cv2.dilate(sea, np.ones((3, 3), np.uint8)) > sea)
        chords = KDTree(on_sphere(shore)).query(on_sphere(wet))[0]
        expected = 2 * EARTH_KM * np.arcsin(chords / 2)
    else:
        expected = theirs().ravel()[wet]

    def is_right(distances: Array) -> Array:
        return np.isclose(distances.ravel()[wet], expected, rtol=1e-3)

    ours = (lambda: terrain.distance(land, **place), is_right)
    race(name, ours, {"OpenCV precise, planar": (theirs, lambda _: wet >= 0)})


def distances_agree(fine: str, coarse: str) -> bool:
    """Whether two maps of the world's coasts put the open sea equally far from them."""
    import rasterio

    points = [
        (-123.39, -48.88),
        (-30.0, 0.5),
        (80.0, -20.0),
        (179.99, 40.0),
        (0.0, 89.0),
    ]
    with rasterio.open(fine) as first, rasterio.open(coarse) as second:
        found = [np.ravel(list(it.sample(points))) for it in (first, second)]
    return bool(np.allclose(found[0], found[1], rtol=0.02, atol=10))


if __name__ == "__main__":
    answer = globals()[sys.argv[1]](*sys.argv[2:])
    if answer is not None:
        print(json.dumps(answer))
