"""Maps for the eye. `gridwright.terrain` is the public home of this."""

from typing import Literal, Unpack

import numpy as np
from numpy.typing import ArrayLike

from gridwright import _maps, _native
from gridwright._maps import Map, Options
from gridwright._picture import Picture, sides


def preview(
    cells: Map,
    /,
    show: Literal["classes", "flood", "distance"] = "classes",
    *,
    rise: ArrayLike = (),
    lakes: bool = False,
    title: str = "",
    size: int | tuple[int, int] = (1400, 900),
    **options: Unpack[Options],
) -> Picture:
    """Return a PNG of the map that fits a screen, with north up and a legend.

    The other arguments are those of `classify`.

    Args:
        cells: A map, as for `classify`.
        show: What the colours stand for. With a `radius`, the classes have straits.
        rise: For "flood", the rises to show. By default round ones are chosen.
        lakes: For "distance", lakes have coasts too.
        title: What the map is of.
        size: The most pixels a side, or the most across and down, from 700.
    """
    rises = np.ravel(rise).tolist()
    if (rises and show != "flood") or (lakes and show != "distance"):
        raise ValueError('rise is for show="flood", and lakes for show="distance"')
    source = _maps.tidy(cells, options)
    return Picture(_native.preview(source, show, rises, lakes, title, sides(size)))
