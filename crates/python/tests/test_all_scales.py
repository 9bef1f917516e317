import numpy as np
import pandas as pd
import pyproj
import pytest
import rasterio

from gridwright.terrain import features

LAND = np.zeros((200, 300), bool)
LAND[:100] = True
LAND[40:100, 50:90] = False
LAND[100:150, 200:220] = True


def test_a_bay_and_a_peninsula_have_their_lines():
    table = pd.DataFrame(features(LAND, all_scales=True, outside="none"))
    columns = ["kind", "cells", "width_cells", "depth_cells", "half_disc"]
    assert table[columns].values.tolist()[1:] == [
        ["bay", 2400, 40, 60, True],
        ["peninsula", 1000, 20, 50, False],
    ]
    assert table.width_km.isna().all()


@pytest.mark.parametrize(
    ("crs", "transform"),
    [
        (4326, rasterio.Affine(0.1, 0, 10, 0, -0.1, 70)),
        (3857, rasterio.Affine(5000, 0, 0, 0, -5000, 9e6)),
    ],
)
def test_widths_are_geodesics(crs, transform):
    table = features(LAND, all_scales=True, land=1, transform=transform, crs=crs)
    rows = pd.DataFrame(table).dropna(subset="width_km")
    to_degrees = pyproj.Transformer.from_crs(crs, 4326, always_xy=True).transform
    ends = to_degrees(rows.line_x1, rows.line_y1) + to_degrees(
        rows.line_x2, rows.line_y2
    )
    metres = pyproj.Geod(ellps="WGS84").inv(*ends)[2]
    assert len(rows) == 2
    assert rows.width_km.to_numpy() == pytest.approx(metres / 1000, rel=1e-5)


def test_a_radius_is_refused():
    with pytest.raises(ValueError, match="radius"):
        features(LAND, all_scales=True, radius=5)
