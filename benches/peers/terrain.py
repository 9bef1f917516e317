"""What people script today for each terrain job. Each prints its answer as JSON."""

import json
import sys

import cc3d
import cv2
import numpy as np
import rasterio  # type: ignore[import-untyped]
from numpy.typing import NDArray

Cells = NDArray[np.uint8]
OCEAN = 2
BAY, PENINSULA = 2, 6
"""As our files number them."""


def read(path: str) -> Cells:
    with rasterio.open(path, num_threads="all_cpus") as source:
        return source.read(1)


def write(cells: Cells, like: str, path: str) -> None:
    with rasterio.open(like) as source:
        profile = source.profile
    with rasterio.open(path, "w", **profile, num_threads="all_cpus") as target:
        target.write(cells, 1)


def flood(cells: Cells) -> int:
    """Marks the water that touches the edge as ocean, and counts it."""
    height, width = cells.shape
    rim = [(int(x), y) for y in (0, height - 1) for x in np.flatnonzero(cells[y] == 0)]
    rim += [
        (x, int(y)) for x in (0, width - 1) for y in np.flatnonzero(cells[:, x] == 0)
    ]
    return sum(
        cv2.floodFill(cells, None, (x, y), (OCEAN,))[0]
        for x, y in rim
        if cells[y, x] == 0
    )


def flood_file(source: str, target: str) -> int:
    """The ocean flood alone, file to file."""
    cells = read(source)
    ocean = flood(cells)
    write(cells, source, target)
    return ocean


def islands(source: str) -> list[int]:
    """The size of each body of land. Lakes, areas and shores are left out."""
    labels = cc3d.connected_components(read(source), connectivity=4)
    sizes = cc3d.statistics(labels, no_slice_conversion=True)["voxel_counts"]
    return sorted(map(int, sizes[1:]), reverse=True)


def narrow_cells(source: str, radius: str) -> NDArray[np.bool_]:
    """The land in peninsulas and the ocean in bays, with nothing past the edge."""

    def near(cells: NDArray[np.bool_]) -> NDArray[np.bool_]:
        others = (~cells).view(np.uint8)
        distance = cv2.distanceTransform(others, cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
        return distance < (int(radius) ** 2 + 0.5) ** 0.5

    def without_slivers(
        parts: NDArray[np.bool_], reached: NDArray[np.bool_]
    ) -> NDArray[np.bool_]:
        _, labels, stats, _ = cv2.connectedComponentsWithStats(
            parts.view(np.uint8), connectivity=4
        )
        reach, is_kept = int(radius), np.zeros(len(stats), bool)
        for label, (x, y, width, height, size) in enumerate(stats[1:].tolist(), 1):
            if 2 * size >= reach**2:
                is_kept[label] = True
            elif size >= reach and width**2 + height**2 >= reach**2:
                box = np.s_[
                    max(y - 1, 0) : y + height + 1, max(x - 1, 0) : x + width + 1
                ]
                part, beside = labels[box] == label, reached[box]
                pairs = [
                    (part, beside),
                    (beside, part),
                    (part.T, beside.T),
                    (beside.T, part.T),
                ]
                mouths = sum(int((a[1:] & b[:-1]).sum()) for a, b in pairs)
                is_kept[label] = 2 * size >= reach * mouths
        return is_kept[labels]

    cells = read(source)
    flood(cells)
    ocean = cells == OCEAN
    centres = ~near(ocean)
    count, bodies = cv2.connectedComponents((~ocean).view(np.uint8), connectivity=4)
    is_main = np.zeros(count, dtype=bool)
    is_main[bodies[centres]] = True
    mainland = is_main[bodies]
    open_sea, open_land = near(~near(mainland)), near(centres)
    bays = without_slivers(ocean & ~open_sea, open_sea)
    return bays | without_slivers((cells == 1) & mainland & ~open_land, open_land)


def openings(source: str, radius: str) -> int:
    return int(np.count_nonzero(narrow_cells(source, radius)))


def openings_agree(source: str, radius: str, classes: str) -> bool:
    ours = read(classes)
    return np.array_equal(
        (ours == BAY) | (ours == PENINSULA), narrow_cells(source, radius)
    )


def oceans_agree(flooded: str, classes: str) -> bool:
    """Whether each cell is land, lake or ocean in both files alike."""
    as_flooded = np.array([255, OCEAN, OCEAN, 0, 1, 1, 1], np.uint8)
    pairs = zip(read(flooded), read(classes), strict=True)
    return all(np.array_equal(theirs, as_flooded[ours]) for theirs, ours in pairs)


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](*sys.argv[2:])))
