"""Make outline.png from a global mask in which 1 is land and lakes are water.

    python outline.py ne50m.tif outline.png

The mask is Natural Earth's 1:50m land minus its lakes, which is in the public domain.
"""

import sys

import numpy as np
import rasterio
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

HEIGHT, WIDTH = 360, 720
MARGIN_KM = 50
CELL_KM = 20_004 / HEIGHT
# Seas whose straits the mask may close: the Black Sea, Marmara and Azov.
SEAS = [(-150, 0), (34, 43), (28, 40.8), (36.5, 46)]
UNSURE, OPEN_SEA, DEEP_INLAND, LAKELAND = range(4)
COLOURS = [255, 255, 255, 0, 114, 178, 0, 158, 115, 204, 121, 167]


def near(cells: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """The outline's cells that hold one of the mask's `cells`, or come near to one."""
    rows, columns = cells.nonzero()
    held = np.zeros((HEIGHT, WIDTH), bool)
    held[rows * HEIGHT // cells.shape[0], columns * WIDTH // cells.shape[1]] = True
    reach = int(np.ceil(MARGIN_KM / CELL_KM))
    held = ndimage.maximum_filter1d(held, 2 * reach + 1, axis=0)
    for row, latitude in enumerate(np.linspace(90, -90, 2 * HEIGHT + 1)[1::2]):
        reach = int(np.ceil(MARGIN_KM / CELL_KM / np.cos(np.radians(latitude))))
        size = min(2 * reach + 1, WIDTH)
        held[row] = ndimage.maximum_filter1d(held[row], size, mode="wrap")
    return held


def main(source: str, target: str) -> None:
    with rasterio.open(source) as mask:
        land = mask.read(1) != 0
        bodies, _ = ndimage.label(~land)
        seas = [bodies[mask.index(*point)] for point in SEAS]
    sea = np.isin(bodies, seas) & ~land
    zones = np.select(
        [~near(~sea), ~near(~land), ~near(sea)],
        [OPEN_SEA, DEEP_INLAND, LAKELAND],
        UNSURE,
    )
    picture = Image.fromarray(zones.astype(np.uint8))
    picture.putpalette(COLOURS)
    picture.save(target, bits=2, optimize=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
