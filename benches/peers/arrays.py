"""The Python package beside its peers, array to array. Prints a table row for each peer.

Usage: arrays.py ROW_NAME JOB DATA_FOLDER
"""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import cc3d
import cv2
import numpy as np
from numpy.typing import NDArray
from scipy import ndimage  # type: ignore[import-untyped]

from gridwright.life import Pattern
from gridwright.terrain import Class, classify
from race import Peer, race
from terrain import OCEAN, Cells, read

Array = NDArray[Any]


def floods(name: str, land: Cells, with_labels: bool = True) -> None:
    """All six classes, against the ocean alone. Labels are timed before it is picked."""

    def flooded() -> Cells:
        # A rim of water lets one call reach every ocean.
        copy: Array = cv2.copyMakeBorder(land, 1, 1, 1, 1, cv2.BORDER_CONSTANT)
        cv2.floodFill(copy, None, (0, 0), (OCEAN,))
        return copy[1:-1, 1:-1]

    def on_edge(labels: Array) -> Array:
        rim = np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1]])
        return np.isin(labels, rim[rim > 0])

    peers: dict[str, Peer] = {"OpenCV floodFill": (flooded, lambda it: it == OCEAN)}
    if with_labels:
        water = land == 0
        peers["SciPy label"] = (lambda: ndimage.label(water)[0], on_edge)
        peers["cc3d"] = (
            lambda: cc3d.connected_components(water, connectivity=4),
            on_edge,
        )
    race(name, (lambda: classify(land), lambda it: it <= int(Class.BAY)), peers)


def random(shape: tuple[int, int], share: float) -> Cells:
    return (np.random.default_rng(1).random(shape, np.float32) < share).view(np.uint8)


def soup(name: str, side: int = 1024, generations: int = 100) -> None:
    cells = random((side, side), 0.35)

    def ours() -> Cells:
        pattern = Pattern.from_array(cells, rule=f"B3/S23:T{side},{side}")
        return pattern.advance(generations).to_numpy((-side // 2,) * 2 + (side,) * 2)

    def slices() -> Array:
        now: Array = cells
        for _ in range(generations):
            padded = cv2.copyMakeBorder(now, 1, 1, 1, 1, cv2.BORDER_WRAP)
            rows = padded[:-2] + padded[1:-1] + padded[2:]
            neighbours = rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:] - now
            now = ((neighbours | now) == 3).view(np.uint8)
        return now

    race(name, (ours, np.asarray), {"NumPy sums of slices": (slices, np.asarray)})


if __name__ == "__main__":
    row, job_name, data = sys.argv[1:]
    jobs: dict[str, Callable[[], None]] = {
        "noise": lambda: floods(row, random((8192, 8192), 0.35)),
        "globe": lambda: floods(row, read(str(Path(data, "terrain/globe.tif"))), False),
        "tiny": lambda: floods(row, random((16, 48), 0.35)),
        "soup": lambda: soup(row),
    }
    jobs[job_name]()
