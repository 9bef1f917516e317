"""Fast, exact rules on grids: land and water maps, Conway's Life, and Tetris drops."""

from gridwright import life, terrain, tetris
from gridwright._native import VERSION as __version__

__all__ = ["__version__", "life", "terrain", "tetris"]
