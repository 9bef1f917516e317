import io
import json

import numpy as np
import pandas as pd
import pytest
import rasterio
import xarray as xr

from gridwright.terrain import Class, classify, features, summary

RNG = np.random.default_rng(1)
HEIGHTS = RNG.integers(-8, 10, (14, 26)).repeat(5, 0).repeat(5, 1).astype(np.int16)
HEIGHTS += RNG.integers(-2, 3, HEIGHTS.shape, np.int16)
HEIGHTS[0, 0] = -5
LAND = HEIGHTS > 0
PLACE = rasterio.Affine(0.1, 0, 0, 0, -0.1, 50)
GLOBE = rasterio.Affine(360 / 130, 0, -180, 0, -180 / 70, 90)


@pytest.mark.parametrize("transform", [PLACE, GLOBE])
@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({}, ""),
        ({"outside": "none", "connectivity": 8}, "--outside none --connectivity 8"),
        ({"ocean": "largest", "min_area": 30}, "--ocean largest --min-area 30"),
        ({"radius": 3, "nodata": "land"}, "--radius 3 --nodata land"),
        ({"nodata": "water"}, "--nodata water"),
        ({"nodata": "none", "ocean": "none"}, "--nodata none --ocean none"),
    ],
)
def test_results_are_the_commands(command, tmp_path, transform, options, words):
    source, target = tmp_path / "in.tif", tmp_path / "out.tif"
    place = {"transform": transform, "crs": rasterio.CRS.from_epsg(4326)}
    nodata = 3 if "nodata" in options else None
    with rasterio.open(
        source, "w", "GTiff", 130, 70, 1, dtype="int16", nodata=nodata, **place
    ) as file:
        file.write(HEIGHTS, 1)
    with rasterio.open(source) as file:
        heights = file.read(1, masked=True)
    options = {"sea_level": 0, **options, **place}
    words = [source, "--sea-level", 0, *words.split()]

    command("terrain", "classify", *words, "-o", target).check_returncode()
    with rasterio.open(target) as file:
        assert np.array_equal(classify(heights, **options), file.read(1))
    expected = pd.read_csv(io.StringIO(command("terrain", "features", *words).stdout))
    table = pd.DataFrame(features(heights, **options))
    pd.testing.assert_frame_equal(table, expected)
    printed = json.loads(command("terrain", "classify", *words, "--json").stdout)
    printed["choices"]["crs"] = "EPSG:4326"
    assert summary(heights, **options) == printed


@pytest.mark.parametrize("dtype", [*"?bBhHiIlLqQefdg", ">i2", ">f8"])
def test_any_dtype(dtype):
    classes = classify(LAND.astype(dtype))
    assert classes.dtype == np.uint8
    assert np.array_equal(classes, classify(LAND))


def test_any_layout():
    records = np.zeros(LAND.shape, [("pad", "u1"), ("land", "f4")])
    records["land"] = LAND
    views = [
        LAND.T,
        LAND[::-1, ::-2],
        LAND[::3].T,
        records["land"],
        LAND[:1],
        LAND[:, :1],
    ]
    views += [np.broadcast_to(LAND[0], (9, 130)), LAND.tolist(), pd.DataFrame(LAND)]
    for view in views:
        assert np.array_equal(classify(view), classify(np.array(view, "u1", order="C")))


def test_values_can_be_named():
    assert np.array_equal(classify(~LAND, land=0), classify(LAND))
    assert np.array_equal(classify(HEIGHTS, water=range(-20, 1)), classify(LAND))


def test_ranges_and_large_integers_are_exact():
    assert np.array_equal(classify(HEIGHTS, land="1..200"), classify(LAND))
    assert np.array_equal(classify(-HEIGHTS, depth=True), classify(LAND))
    large = LAND.astype(np.uint64) + 2**63
    for land in [2**63 + 1, [2**63 + 1, -1], np.uint64(2**63 + 1)]:
        assert np.array_equal(classify(large, land=land), classify(LAND))


def test_any_byte_but_0_is_true():
    bytes_ = LAND * RNG.choice([1, 255], LAND.shape).astype(np.uint8)
    for options in [{}, {"land": True}, {"water": False}, {"land": 1}]:
        assert np.array_equal(classify(bytes_.view(bool), **options), classify(LAND))


def test_a_data_array_brings_its_labels():
    lon, lat = 0.05 + 0.1 * np.arange(130), 49.95 - 0.1 * np.arange(70)
    array = xr.DataArray(HEIGHTS, {"lat": lat, "lon": lon}, attrs={"_FillValue": 3})
    options = {"sea_level": 0, "nodata": "land"}
    plain = np.ma.masked_equal(HEIGHTS, 3)
    expected = classify(plain, transform=PLACE, crs=4326, **options)
    assert np.array_equal(classify(array, **options), expected)
    assert np.array_equal(classify(array.T, **options), expected.T)
    assert np.array_equal(
        np.squeeze(classify(array.expand_dims("time"), **options)), expected
    )
    areas = features(plain, transform=PLACE, crs=4326, **options)["area_km2"]
    assert features(array, **options)["area_km2"] == pytest.approx(areas)


def test_a_data_array_may_be_projected_and_name_its_values():
    mapping = ((), 0, {"crs_wkt": rasterio.CRS.from_epsg(3035).to_wkt()})
    coords = {"y": [3e6 + 1e3, 3e6], "x": [3e6, 3e6 + 1e3], "spatial_ref": mapping}
    attrs = {"flag_values": np.array([0, 1]), "flag_meanings": "land sea"}
    table = features(xr.DataArray([[0, 1], [1, 1]], coords, ("y", "x"), attrs=attrs))
    assert table["area_km2"].tolist() == [1.0]


def test_a_misspelled_keyword_is_refused():
    with pytest.raises(TypeError, match="sealevel"):
        classify(LAND, sealevel=0)


def test_a_point_makes_a_lake_ocean():
    row, column = np.argwhere(classify(LAND) == Class.LAKE)[0]
    for point in [(column, row), [(column, row)]]:
        assert classify(LAND, ocean_at=point)[row, column] in (Class.OCEAN, Class.BAY)


def test_only():
    sea = np.isin(classify(LAND), [Class.OCEAN, Class.BAY])
    assert np.array_equal(classify(LAND, only=["ocean", Class.BAY]), sea)
    assert np.array_equal(classify(LAND, only="lake"), classify(LAND) == Class.LAKE)


def test_nan_and_masks_are_no_data():
    assert np.array_equal(classify(np.where(LAND, 1, np.nan)), classify(LAND))
    hole = HEIGHTS == 3
    for cells in [np.where(hole, np.nan, LAND), np.ma.array(LAND, mask=hole)]:
        with pytest.raises(ValueError, match='nodata="water"'):
            classify(cells)
        expected = np.where(hole, Class.NODATA, classify(LAND & ~hole))
        assert np.array_equal(classify(cells, nodata="water"), expected)


def test_an_empty_table_has_its_columns():
    table = pd.DataFrame(features(np.zeros((3, 3))))
    assert table.shape == (0, 13)


@pytest.mark.parametrize(
    ("cells", "options", "message"),
    [
        (HEIGHTS, {}, "more than two values.*with sea_level=, land= or water="),
        (np.pad([[0]], 1, constant_values=1), {}, "water but no ocean"),
        (LAND[None], {}, "2-D"),
        (LAND[:0], {}, "at least one"),
        (LAND.astype(complex), {}, "real numbers"),
        (np.broadcast_to(True, (10**6, 10**6)), {}, "the limit is"),
        (LAND, {"outside": "moon"}, "outside is one of ocean, wrap, none"),
        (LAND, {"connectivity": 6}, "one of 4, 8"),
        (LAND, {"radius": -1}, "out of range"),
        (LAND, {"radius": 0}, "from 1 to"),
        (LAND, {"min_area": 10**30}, "out of range"),
        (LAND, {"sea_level": np.nan}, "must be a number"),
        (LAND, {"ocean_at": (-5, 0)}, "off the map"),
        (LAND, {"ocean_at": ~LAND}, "not a mask"),
        (LAND, {"ocean_at": LAND.astype(int)}, "not a mask"),
        (LAND, {"only": "swamp"}, "swamp"),
        (LAND, {"transform": PLACE.to_gdal()}, "GDAL"),
        (LAND, {"transform": (1, 2, 3)}, "six numbers"),
        (LAND, {"transform": PLACE, "crs": "mars"}, "EPSG"),
    ],
)
def test_refusals(cells, options, message):
    with pytest.raises(ValueError, match=message):
        classify(cells, **options)


def test_memory_limit():
    with pytest.raises(MemoryError, match="the limit is"):
        classify(LAND, memory=100)
