"""Conway's Life, and every other two-state rule on the 3 by 3 neighbourhood."""

from gridwright.life._boards import step
from gridwright.life._census import Census, census, common_name, soup
from gridwright.life._info import Info
from gridwright.life._pattern import Bounds, Match, Pattern
from gridwright.life._universe import Universe

__all__ = [
    "Bounds",
    "Census",
    "Info",
    "Match",
    "Pattern",
    "Universe",
    "census",
    "common_name",
    "soup",
    "step",
]

# Pickles then hold the public names, which stay when the files change.
for _name in __all__:
    globals()[_name].__module__ = __name__
