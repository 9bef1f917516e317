"""Compares the command with GDAL and pyproj, on random rasters that GDAL writes.

    python3 against_gdal.py GRIDWRIGHT [CASES [FIRST_SEED]]

It needs GDAL's own Python bindings, and so Debian's Python.
"""

import csv
import io
import math
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pyproj
import rasters
from osgeo import gdal

LAND_CLASSES = [4, 5, 6]


def run(*words: object) -> str:
    done = subprocess.run(
        list(map(str, words)), capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def corners(dataset: gdal.Dataset) -> np.ndarray:
    sides = [(x, y) for x in (0, dataset.RasterXSize) for y in (0, dataset.RasterYSize)]
    return np.array(
        [gdal.ApplyGeoTransform(dataset.GetGeoTransform(), *it) for it in sides]
    )


def crs_of(dataset: gdal.Dataset) -> pyproj.CRS | None:
    srs = dataset.GetSpatialRef()
    # GDAL makes a local system of keys that only say that the cells are points.
    if srs is None or srs.IsLocal():
        return None
    return pyproj.CRS(srs.ExportToWkt(["FORMAT=WKT2"]))


def degrees(crs: pyproj.CRS, points: np.ndarray) -> np.ndarray:
    """Longitudes from Greenwich, and latitudes, on the system's own datum."""
    base, meridian = crs.geodetic_crs, crs.prime_meridian
    angles = pyproj.Transformer.from_crs(crs, base, always_xy=True).transform(*points.T)
    radians = np.transpose(angles) * base.axis_info[0].unit_conversion_factor
    radians[:, 0] += meridian.longitude * meridian.unit_conversion_factor
    return np.degrees(radians)


def area_km2(dataset: gdal.Dataset, crs: pyproj.CRS, land: np.ndarray) -> float:
    ring = np.array(
        [(0, 0), (0.5, 0), (1, 0), (1, 0.5), (1, 1), (0.5, 1), (0, 1), (0, 0.5)]
    )
    c, a, b, f, d, e = dataset.GetGeoTransform()
    points = (np.argwhere(land)[:, None, ::-1] + ring).reshape(-1, 2) @ [
        [a, d],
        [b, e],
    ] + [c, f]
    geod, rings = crs.get_geod(), degrees(crs, points).reshape(-1, len(ring), 2)
    return sum(abs(geod.polygon_area_perimeter(*it.T)[0]) for it in rings) / 1e6


def check(command: str, sample: rasters.Sample, output: Path) -> None:
    theirs = gdal.Open(str(sample.path))
    band = theirs.GetRasterBand(1)
    cells = band.ReadAsArray()
    nodata = (band.GetMaskBand().ReadAsArray() == 0) | np.isnan(cells)
    value = float(sample.land) if cells.dtype.kind == "f" else int(sample.land)
    land = (cells == cells.dtype.type(value)) & ~nodata

    # A range, since a value that is named alone stops being no data.
    slack = 1e-6 if cells.dtype.kind == "f" else 0
    words = [
        sample.path,
        f"--land={value - slack}..{value + slack}",
        "--nodata=water",
        "--ocean=none",
    ]
    run(command, "terrain", "classify", *words, "-o", output)
    ours = gdal.Open(str(output))
    classes = ours.ReadAsArray()
    assert np.array_equal(
        ours.GetRasterBand(1).GetMaskBand().ReadAsArray() == 0, nodata
    ), "no data"
    assert np.array_equal(np.isin(classes, LAND_CLASSES), land), "cells"

    side = math.hypot(*theirs.GetGeoTransform()[1:3])
    assert np.abs(corners(ours) - corners(theirs)).max() < side * 1e-5, "corners"
    crs, our_crs = crs_of(theirs), crs_of(ours)
    assert (crs is None) == (our_crs is None), "CRS"
    table = csv.DictReader(io.StringIO(run(command, "terrain", "features", *words)))
    areas = [row["area_km2"] for row in table if row["kind"] == "island"]
    if crs is None:
        assert not any(areas), "areas with no CRS"
        return
    apart = degrees(crs, corners(theirs)) - degrees(our_crs, corners(ours))
    assert np.abs((apart + 180) % 360 - 180).max() < 1e-7, f"{crs} became {our_crs}"
    assert all(areas), "no areas"
    found, expected = sum(map(float, areas)), area_km2(theirs, crs, land)
    assert math.isclose(found, expected, rel_tol=1e-4), (
        f"{found} km², and not {expected}"
    )


def main(command: str, cases: str = "400", first_seed: str = "0") -> int:
    gdal.UseExceptions()
    gdal.PushErrorHandler("CPLQuietErrorHandler")
    failures = 0
    for seed in range(int(first_seed), int(first_seed) + int(cases)):
        with tempfile.TemporaryDirectory() as folder:
            rng = random.Random(seed)
            sample = rasters.make(rng, Path(folder))
            try:
                check(
                    command,
                    sample,
                    Path(folder, rng.choice(["out.tif", "out.tif", "out.png"])),
                )
            except AssertionError as error:
                failures += 1
                print(f"seed {seed}: {error}\n    {', '.join(sample.recipe)}")
    print(f"{int(cases) - failures} of {cases} rasters agree with GDAL and pyproj")
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
