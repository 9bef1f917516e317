"""Floods, distances, masks and NetCDF, against xarray, pyproj and shapely."""

import json
import pickle

import numpy as np
import pandas as pd
import pyproj
import pytest
import rasterio
import shapely
import xarray as xr
from numpy.testing import assert_allclose, assert_array_equal
from scipy import ndimage

from gridwright import terrain


def rough(shape=(60, 80), seed=1):
    noise = np.random.default_rng(seed).standard_normal(shape)
    return (100 * ndimage.gaussian_filter(noise, 2)).astype(np.float32)


@pytest.fixture
def heights():
    """From the south, with a time."""
    coords = {
        "time": np.array(["2020-01-01"], "datetime64[ns]"),
        "lat": ("lat", 40 + np.arange(60) / 8, {"units": "degrees_north"}),
        "lon": ("lon", -40 + np.arange(80) / 8, {"units": "degrees_east"}),
    }
    attrs = {"positive": "up", "units": "m"}
    return xr.DataArray(rough()[None], coords, name="z", attrs=attrs)


JOBS = {
    "classify": terrain.classify,
    "flood": terrain.flood_level,
    "distance": terrain.distance,
    "mask": terrain.mask,
}
SAVINGS = [
    ("NETCDF3_CLASSIC", ("time", "lat", "lon"), {}),
    ("NETCDF4", ("lon", "lat", "time"), {"zlib": True, "chunksizes": (30, 25, 1)}),
    ("NETCDF4_CLASSIC", ("time", "lat", "lon"), {"dtype": "i2", "scale_factor": 0.01}),
]


@pytest.mark.parametrize("job", JOBS)
@pytest.mark.parametrize(("format", "dims", "encoding"), SAVINGS)
def test_array_path_and_command_agree(
    job, format, dims, encoding, heights, tmp_path, command
):
    path = tmp_path / "in.nc"
    encoding = {"z": {"_FillValue": -9999, **encoding}}
    heights.transpose(*dims).to_netcdf(path, format=format, encoding=encoding)
    given = xr.load_dataarray(path)
    result = JOBS[job](given)
    assert result.dims == dims
    assert result.coords.equals(given.coords)
    assert_allclose(JOBS[job](path), result.squeeze(), rtol=1e-4)

    assert JOBS[job](str(path), output=tmp_path / "python.nc4") is None
    assert command("terrain", job, path, "-o", tmp_path / "out.nc").returncode == 0
    for name in ("out.nc", "python.nc4"):
        written = xr.load_dataarray(tmp_path / name)
        xr.testing.assert_allclose(written, result, rtol=1e-4)
        assert written.name == result.name
    result.to_netcdf(tmp_path / "saved.nc")


def test_planar_distances_are_scipys():
    land = rough() > 3
    sea = terrain.classify(land, only=["ocean", "bay"]) == 1
    edt = ndimage.distance_transform_edt
    assert_allclose(terrain.distance(land), edt(sea) - edt(~sea), rtol=1e-6)
    assert_allclose(terrain.distance(land, lakes=True), edt(~land) - edt(land), 1e-6)


@pytest.mark.parametrize(
    ("crs", "transform"),
    [
        (4326, (4.5, 0, 0, 0, -3, 90)),
        (3857, (5000, 0, 0, 0, -5000, 1e7)),
        (3031, (25000, 0, -1e6, 0, -25000, 1e6)),
    ],
)
def test_kilometres_are_within_the_ellipsoids(crs, transform):
    land = rough() > 20
    rows, columns = np.indices(land.shape) + 0.5
    to_degrees = pyproj.Transformer.from_crs(crs, 4326, always_xy=True).transform
    lon, lat = to_degrees(*(rasterio.Affine(*transform) * (columns, rows)))
    found = terrain.distance(land, land=1, lakes=True, transform=transform, crs=crs)
    for cell in zip(*np.nonzero(~land[::7, ::7]), strict=True):
        cell = tuple(7 * np.array(cell))
        here = [np.full(land.sum(), it[cell]) for it in (lon, lat)]
        metres = pyproj.Geod(ellps="WGS84").inv(*here, lon[land], lat[land])[2]
        assert found[cell] == pytest.approx(metres.min() / 1000, rel=0.006)


def test_a_grid_that_is_not_even_has_no_distances(heights, tmp_path):
    plain = heights.squeeze(drop=True)
    uneven = plain.assign_coords(lat=plain.lat**2 / 40)
    lat, lon = xr.broadcast(plain.lat, plain.lon)
    coords = {"lon": (("j", "i"), (lon + lat / 9).data), "lat": (("j", "i"), lat.data)}
    curved = xr.DataArray(plain.data, coords, ("j", "i"), "z", plain.attrs)
    for grid in (uneven, curved):
        grid.to_netcdf(tmp_path / "grid.nc")
        classes = terrain.classify(grid)
        assert classes.coords.equals(grid.coords)
        assert_array_equal(terrain.classify(tmp_path / "grid.nc"), classes)
        for source in (grid, tmp_path / "grid.nc"):
            with pytest.raises(ValueError, match="true distances"):
                terrain.distance(source)
            with pytest.raises(ValueError, match="true distances"):
                terrain.classify(source, radius="50km")


def test_a_flood_honours_the_fill_value(heights):
    holed = heights.where(heights < 25, -9999).assign_attrs(_FillValue=-9999)
    levels = terrain.flood_level(holed, 1, nodata="land")
    assert_array_equal(levels.isnull(), holed == -9999)
    [row] = terrain.flood(holed, 4, sea_level=1, nodata="land")
    assert row["cells"] == ((levels > 1) & (levels <= 5)).sum() > 0
    assert 130 < row["area_km2"] / row["cells"] < 150


def test_a_mask_tells_what_it_changed():
    land = np.array([[0, 0, 1, 0, 1], [0, 0, 1, 1, 1], [0, 0, 1, 1, 0]])
    edits = {"connect": (3, 0), "dam": [(0, 2), (1, 2)]}
    assert terrain.mask(land, **edits).tolist() == [
        [1, 1, 1, 1, 0],
        [1, 1, 0, 0, 0],
        [0, 0, 0, 0, 0],
    ]
    summary = terrain.mask_summary(land, **edits)
    assert (summary["dammed"], summary["channels"][0]["cells"]) == (2, 1)
    assert summary["largest_ponds"] == [{"cells": 1, "x": 4.5, "y": 2.5}]


def test_an_output_never_replaces_an_input(heights, tmp_path):
    heights.to_netcdf(tmp_path / "in.nc")
    with pytest.raises(ValueError, match="is the input"):
        terrain.distance(tmp_path / "in.nc", output=tmp_path / "." / "in.nc")
    with pytest.raises(FileNotFoundError):
        terrain.distance(tmp_path / "none.nc")


@pytest.mark.parametrize(
    ("crs", "transform"),
    [
        (4326, (0.1, 0, 176, 0, -0.1, 60)),
        (3035, (2000, 0, 4e6, 0, -2000, 3e6)),
        (3832, (20000, 0, 2.5e6, 0, -20000, 0)),
        (3031, (10000, 0, -4e5, 0, -10000, 3e5)),
        (3413, (10000, 0, -403e3, 0, 10000, -307e3)),
        (3857, (500937.7085697311, 0, -20037508.342789244, 0, -2e5, 6e6)),
    ],
)
@pytest.mark.parametrize("seed", range(6))
def test_outlines_are_valid_and_hold_their_own_cells(crs, transform, seed):
    land = (rough(seed=seed) > -8) ^ (
        np.random.default_rng(seed).random((60, 80)) < 0.1
    )
    table = terrain.features(land, land=1, transform=transform, crs=crs, ocean="none")
    rows, columns = np.indices(land.shape) + 0.5
    to_degrees = pyproj.Transformer.from_crs(crs, 4326, always_xy=True).transform
    lon, lat = to_degrees(*(rasterio.Affine(*transform) * (columns, rows)))
    lon, ids = (lon + 180) % 360 - 180, table.ids()
    # Beside a pole, a cell's straight sides are far from straight in degrees.
    plain = (np.abs(lat) < 89.8) & (np.abs(lon) < 179.9999)
    for feature in table.__geo_interface__["features"]:
        outline = shapely.geometry.shape(feature["geometry"])
        assert outline.is_valid, shapely.is_valid_reason(outline)
        assert (np.abs(outline.bounds) <= (180, 90, 180, 90)).all()
        inside = shapely.contains_xy(outline, lon[plain], lat[plain])
        assert_array_equal(inside, ids[plain] == feature["properties"]["id"])


def test_features_are_still_a_plain_table():
    table = terrain.features(np.pad([[1, 1]], 1))
    assert list(pd.DataFrame(table)["cells"]) == [2]
    assert pickle.loads(pickle.dumps(table)).keys() == table.keys()
    [island] = json.loads(json.dumps(table.__geo_interface__))["features"]
    assert shapely.geometry.shape(island["geometry"]).bounds == (1, 1, 3, 2)
