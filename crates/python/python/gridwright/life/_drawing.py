"""The methods of `Pattern` that draw it."""

from typing import Literal

from gridwright import _native
from gridwright._picture import Picture, sides

Window = tuple[int, int, int, int] | Literal["all"] | None
Size = int | tuple[int, int]


class Drawable:
    """A base of `Pattern`, and of nothing else."""

    __slots__ = ()
    _inner: _native.Pattern

    def to_png(
        self,
        window: Window = None,
        *,
        size: Size = 512,
        grid: bool = True,
        memory: int | None = None,
    ) -> Picture:
        """Return a PNG, shaded by density where a pixel holds many cells.

        Args:
            window: The `(x, y, width, height)` to show, or "all". The default leaves
                out the ships that fly away from a pattern.
            size: The most pixels a side, or the most across and down.
            grid: Whether large cells have lines between them.
            memory: The most bytes to use.
        """
        return Picture(_native.png(self._inner, (window, sides(size), grid), memory))

    def to_gif(
        self,
        generations: float | str | None = None,
        every: float | str | None = None,
        *,
        window: Window = None,
        size: Size = 512,
        fps: float | None = None,
        grid: bool = True,
        memory: int | None = None,
    ) -> Picture:
        """Return a looping GIF with a frame for `every` of the next `generations`.

        By default it is one period, with the camera on a ship, or else the whole run
        until the pattern settles. `fps` is the frames in a second, up to 50. The other
        arguments are those of `to_png`.
        """
        drawing, frames = (window, sides(size), grid), (generations, every, fps)
        return Picture(_native.gif(self._inner, drawing, frames, memory))

    def plot(
        self,
        generations: float | str | None = None,
        every: float | str | None = None,
        *,
        size: Size = 800,
        memory: int | None = None,
    ) -> Picture:
        """Return a PNG plot of the population, by default until it has settled."""
        frames = (generations, every, None)
        return Picture(_native.plot(self._inner, sides(size), frames, memory))

    def sheet(self, *, size: Size = 1024, memory: int | None = None) -> Picture:
        """Return a PNG of the objects that the pattern leaves, with their counts."""
        return Picture(_native.ash_sheet(self._inner, sides(size), memory))

    def _repr_png_(self) -> bytes:
        return bytes(self.to_png())
