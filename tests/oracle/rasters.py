"""Random rasters, written by GDAL: any format, type, no data, mask, sidecar and CRS."""

import math
import random
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyproj
from osgeo import gdal, gdal_array, osr
from pyproj.database import query_crs_info

TYPES = {
    "GTiff": "uint8 int16 uint16 int32 uint32 int64 uint64 float32 float64",
    "PNG": "uint8 uint16",
    "PNM": "uint8 uint16",
    "AAIGrid": "int16 int32 float32 float64",
}
EXTENSIONS = {"GTiff": "tif", "PNG": "png", "PNM": "pgm", "AAIGrid": "asc"}
CODECS = ["NONE", "DEFLATE", "LZW", "LZMA", "ZSTD", "PACKBITS", "LERC"]
COMMON_CODES = [4326, 4269, 4267, 4807, 3857, 3035, 3413, 3031, 6933, 8857, 2263, 27572]
# Systems with no code, each for use near 10° east and 50° north.
CUSTOM = [
    "+proj=longlat +ellps=bessel",
    "+proj=longlat +R=6371000",
    "+proj=longlat +ellps=intl +pm=paris",
    "+proj=utm +zone=32 +ellps=krass +units=km",
    "+proj=tmerc +lon_0=9 +lat_0=40 +k=0.99 +x_0=1e5 +datum=WGS84 +units=us-ft",
    "+proj=lcc +lat_1=40 +lat_2=60 +lat_0=30 +lon_0=5 +y_0=2e5 +datum=WGS84",
    "+proj=lcc +lat_1=45 +lat_0=45 +lon_0=5 +k_0=0.99 +ellps=GRS80",
    "+proj=aea +lat_1=40 +lat_2=60 +lat_0=30 +lon_0=5 +datum=NAD83",
    "+proj=eqdc +lat_1=40 +lat_2=45 +lat_0=30 +lon_0=5 +datum=WGS84",
    "+proj=laea +lat_0=90 +lon_0=-20 +R=6371228",
    "+proj=aeqd +lat_0=30 +lon_0=0 +datum=WGS84",
    "+proj=stere +lat_0=90 +lat_ts=70 +lon_0=-45 +datum=WGS84",
    "+proj=stere +lat_0=90 +k=0.994 +datum=WGS84",
    "+proj=stere +lat_0=40 +lon_0=20 +datum=WGS84",
    "+proj=sterea +lat_0=40 +lon_0=20 +k=0.99 +ellps=bessel",
    "+proj=merc +lat_ts=40 +lon_0=100 +datum=WGS84",
    "+proj=merc +k=0.9 +datum=WGS84",
    "+proj=cea +lat_ts=45 +datum=WGS84",
    "+proj=eqc +lat_ts=30 +R=6371000",
    "+proj=cass +lat_0=49 +lon_0=9 +ellps=bessel",
    "+proj=poly +lat_0=40 +lon_0=5 +datum=WGS84",
    "+proj=sinu +R=6371007.181",
    "+proj=moll +datum=WGS84",
    "+proj=robin +datum=WGS84",
    "+proj=mill +R=6371000",
    "+proj=gnom +lat_0=40 +lon_0=0 +R=6371000",
    "+proj=ortho +lat_0=40 +lon_0=0 +R=6371000",
    "+proj=omerc +lat_0=48 +lonc=8 +alpha=30 +gamma=20 +k=0.99 +datum=WGS84",
]
# The methods of the EPSG that nearly every code uses.
METHODS = (
    "Transverse Mercator",
    "Lambert Conic",
    "Albers",
    "Polar Stereo",
    "Oblique St",
)
LISTED = [
    int(info.code)
    for info in query_crs_info("EPSG", ["PROJECTED_CRS", "GEOGRAPHIC_2D_CRS"])
    if (info.projection_method_name or METHODS[0]).startswith(METHODS)
    and not any(
        it in (info.projection_method_name or "")
        for it in ("Zoned", "West", "Belg", "Mich", "3D")
    )
]


@dataclass
class Sample:
    """A file, the value that is its land, and how it was made."""

    path: Path
    land: str
    recipe: list[str]


@dataclass
class Place:
    srs: osr.SpatialReference
    transform: list[float]
    name: str


def place(rng: random.Random, *, is_square: bool) -> Place:
    """A coordinate system, and cells of 10 m to 20 km where it is meant to be used."""
    name = rng.choice(
        [
            rng.choice(CUSTOM),
            *(f"EPSG:{rng.choice(it)}" for it in (LISTED, COMMON_CODES)),
        ]
    )
    crs, srs = pyproj.CRS(name), osr.SpatialReference()
    srs.SetFromUserInput(name)
    srs.SetAxisMappingStrategy(osr.OAMS_TRADITIONAL_GIS_ORDER)
    west, south, east, north = (
        crs.area_of_use.bounds if crs.area_of_use else (9, 49, 11, 51)
    )
    point = (
        west + (east - west) % 360.001 * 0.4,
        max(-75, min(75, south * 0.3 + north * 0.7)),
    )
    degrees = math.degrees(crs.geodetic_crs.axis_info[0].unit_conversion_factor)
    meridian = crs.prime_meridian.longitude * math.degrees(
        crs.prime_meridian.unit_conversion_factor
    )
    x, y = (point[0] - meridian) / degrees, point[1] / degrees
    x, y = pyproj.Transformer.from_crs(crs.geodetic_crs, crs, always_xy=True).transform(
        x, y
    )
    metres = crs.axis_info[0].unit_conversion_factor * (
        6.4e6 if crs.is_geographic else 1
    )
    side = 10 ** rng.uniform(1, 4.3) / metres
    if is_square:
        return Place(srs, [x, side, 0, y, 0, -side], name)
    skew = rng.choice([0, 0, 0, 0.2]) * side
    return Place(
        srs, [x, side, skew, y, skew / 2, rng.choice([-1, -0.7, -1, 1]) * side], name
    )


def values(rng: random.Random, dtype: np.dtype) -> list:
    """Three that differ, and that are as like each other or as far out as can be."""
    if dtype.kind == "f":
        far = [-9999.0, math.nan, float(np.finfo("float32").min), -math.inf, 1e20, -0.1]
        return [*rng.sample([0.0, 1.0, 0.1, -2.5, 255.0], 2), rng.choice(far)]
    least, most = int(np.iinfo(dtype).min), int(np.iinfo(dtype).max)
    return rng.sample(sorted({0, 1, 2, least, least + 1, most - 1, most}), 3)


def make(rng: random.Random, folder: Path) -> Sample:
    driver = rng.choice(["GTiff", "GTiff", "GTiff", *TYPES])
    dtype = np.dtype(rng.choice(TYPES[driver].split()))
    land, water, nodata = values(rng, dtype)
    if driver == "AAIGrid" and nodata == -math.inf:
        nodata = -9999.0
    width, height = rng.randint(2, 40), rng.randint(2, 24)
    kinds = np.random.default_rng(rng.getrandbits(32)).choice(
        3, (height, width), p=[0.5, 0.4, 0.1]
    )
    cells = np.array([land, water, nodata], dtype)[kinds]
    recipe = [driver, dtype.name, f"{land=} {water=} {nodata=}"]

    def happens(name: str, chance: float) -> bool:
        does = rng.random() < chance
        recipe.extend([name] * does)
        return does

    def set_nodata(dataset: gdal.Dataset, value: float) -> None:
        dataset.GetRasterBand(1).SetNoDataValue(value)

    def set_place(dataset: gdal.Dataset, where: Place) -> None:
        recipe.append(f"{where.name} {where.transform}")
        dataset.SetGeoTransform(where.transform)
        if "placed later" in recipe or not happens("no CRS", 0.1):
            dataset.SetSpatialRef(where.srs)

    source = gdal.GetDriverByName("MEM").CreateCopy("", gdal_array.OpenArray(cells))
    if driver == "AAIGrid" or happens("placed", 0.85):
        set_place(source, place(rng, is_square=driver == "AAIGrid"))
    if happens("no-data value", 0.5):
        set_nodata(source, nodata)
    if driver == "GTiff" and happens("points", 0.2):
        source.SetMetadataItem("AREA_OR_POINT", "Point")
    if happens("mask", 0.3):
        source.CreateMaskBand(gdal.GMF_PER_DATASET)
        source.GetRasterBand(1).GetMaskBand().WriteArray(
            np.roll(kinds != 2, 1) * np.uint8(255)
        )

    options = []
    if driver == "GTiff":
        codecs = CODECS[:-1] if dtype.itemsize == 8 or dtype.kind == "f" else CODECS
        options = [f"COMPRESS={rng.choice(codecs)}"]
        choices = [
            "TILED=YES BLOCKXSIZE=16 BLOCKYSIZE=16",
            "BLOCKYSIZE=16",
            "BIGTIFF=YES",
            "SPARSE_OK=YES",
            "TFW=YES",
        ]
        choices += [
            "PROFILE=BASELINE",
            "GEOTIFF_KEYS_FLAVOR=ESRI_PE",
            "GEOTIFF_VERSION=1.1",
        ]
        choices += ["ENDIANNESS=BIG"] * ("LERC" not in options[0])
        options += " ".join(rng.sample(choices, 2)).split()
        gdal.SetConfigOption(
            "GDAL_TIFF_INTERNAL_MASK", "YES" if happens("inside", 0.5) else "NO"
        )
    elif driver == "PNG" and happens("world file", 0.4):
        options = ["WORLDFILE=YES"]
    recipe += options
    path = folder / f"map.{EXTENSIONS[driver]}"
    gdal.GetDriverByName(driver).CreateCopy(
        str(path), source, options=options
    ).FlushCache()

    if driver == "PNM" and "placed" in recipe:
        c, a, b, f, d, e = source.GetGeoTransform()
        numbers = [a, d, b, e, c + (a + b) / 2, f + (d + e) / 2]
        path.with_suffix(".wld").write_text("".join(f"{it!r}\n" for it in numbers))

    # What is set on a file that is open for reading goes to its .aux.xml.
    if driver != "AAIGrid":
        dataset = gdal.Open(str(path))
        if happens("no data set later", 0.25):
            set_nodata(dataset, rng.choice([nodata, water]))
        # Beside a picture, a world file would keep the old transform.
        is_movable = driver == "GTiff" or (driver == "PNG" and not options)
        if is_movable and happens("placed later", 0.25):
            set_place(dataset, place(rng, is_square=False))
    return Sample(path, repr(land), recipe)
