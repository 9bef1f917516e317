"""Score a table of features against named places: `places.py score MAP TABLE PLACES`.

A place is found if a feature of its kind has an intersection over union of a half with
it, by true area on the map's cells. A place's cells are its land for a peninsula, and
otherwise its water. Prints the counts for each kind as JSON.
"""

import json
import sys
from pathlib import Path
from typing import Any

import numpy as np
import rasterio  # type: ignore[import-untyped]
from numpy.typing import NDArray
from rasterio.features import bounds, rasterize  # type: ignore[import-untyped]

LARGE_KM2 = 2000
EARTH_RADIUS_KM = 6371.007

Feature = dict[str, Any]


class Mask:
    """A map of the whole Earth, with 1 for land."""

    def __init__(self, path: str) -> None:
        with rasterio.open(path) as source:
            self.land, self.transform = source.read(1) == 1, source.transform
        edges = self.transform.f + self.transform.e * np.arange(len(self.land) + 1)
        zones = np.abs(np.diff(np.sin(np.radians(edges))))
        self.row_km2 = EARTH_RADIUS_KM**2 * np.radians(self.transform.a) * zones

    def best_match(self, place: Feature, features: list[Feature]) -> float:
        """Return the greatest intersection over union, if it may reach a half."""
        west, south, east, north = bounds(place)
        left, top = (int(at) for at in ~self.transform * (west, north))
        right, bottom = (int(at) + 1 for at in ~self.transform * (east, south))
        land = self.land[top:bottom, left:right]
        window = self.transform * rasterio.Affine.translation(left, top)

        def cells(feature: Feature) -> NDArray[np.bool_]:
            drawn = rasterize([feature["geometry"]], land.shape, transform=window)
            return np.asarray(drawn, bool)

        def area(cells: NDArray[np.bool_]) -> float:
            return float(cells.sum(axis=1) @ self.row_km2[top:bottom])

        own = cells(place) & (land == (place["properties"]["kind"] == "peninsula"))
        size, best = area(own), 0.0
        for feature in features:
            row = feature["properties"]
            meets = row["min_y"] < north and row["max_y"] > south
            if row["min_x"] < row["max_x"]:
                meets = meets and row["min_x"] < east and row["max_x"] > west
            if meets and size / 2 <= row["area_km2"] <= 2 * size:
                both = area(own & cells(feature))
                best = max(best, both / (size + row["area_km2"] - both))
        return best


def of_kind(features: list[Feature], kind: str) -> list[Feature]:
    return [it for it in features if it["properties"]["kind"] == kind]


def main() -> None:
    mask = Mask(sys.argv[2])
    table, named = (
        json.loads(Path(it).read_bytes())["features"] for it in sys.argv[3:]
    )
    scores = {}
    for kind in ("bay", "peninsula", "strait"):
        features, places = of_kind(table, kind), of_kind(named, kind)
        scores[kind] = {
            "places": len(places),
            "found": sum(mask.best_match(it, features) >= 0.5 for it in places),
            "large": sum(it["properties"]["area_km2"] > LARGE_KM2 for it in features),
        }
    print(json.dumps(scores))


if __name__ == "__main__":
    main()
