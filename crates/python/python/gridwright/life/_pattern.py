"""Patterns as values."""

import os
import warnings
from collections.abc import Iterable
from typing import Literal, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gridwright import _arrays, _native
from gridwright.life._info import Info


class Bounds(NamedTuple):
    """A rectangle of cells. x grows to the right and y downward."""

    x: int
    y: int
    width: int
    height: int


class Pattern:
    """Live cells at some generation of a rule. A pattern never changes.

    Make one with `read`, `from_rle`, `from_array` or `from_cells`. Each takes a `rule`
    such as "B36/S23" or "B3/S23:T100,100", in place of the file's or of Conway's.
    Wherever `memory` is taken, it is the most bytes to use.
    """

    __slots__ = ("_inner",)
    _inner: _native.Pattern

    def __init__(
        self, text: str, *, rule: str | None = None, memory: int | None = None
    ) -> None:
        """The same as `from_rle`."""
        self._inner = _warn_of_marks(_native.Pattern.from_text(text, rule, memory))

    @classmethod
    def _of(cls, native: _native.Pattern) -> Self:
        pattern = cls.__new__(cls)
        pattern._inner = native
        return pattern

    @classmethod
    def read(
        cls,
        path: str | os.PathLike[str],
        *,
        rule: str | None = None,
        memory: int | None = None,
    ) -> Self:
        """Read an RLE, plaintext, Life 1.05, 1.06 or macrocell file, gzipped or not."""
        return cls._of(_warn_of_marks(_native.Pattern.read(path, rule, memory)))

    @classmethod
    def from_rle(
        cls, text: str, *, rule: str | None = None, memory: int | None = None
    ) -> Self:
        """Read RLE text, with or without a header; or any other format, or an apgcode."""
        return cls._of(_warn_of_marks(_native.Pattern.from_text(text, rule, memory)))

    @classmethod
    def from_array(
        cls,
        cells: ArrayLike,
        *,
        corner: tuple[int, int] | None = None,
        rule: str | None = None,
    ) -> Self:
        """Take a 2-D array, in which all but 0 are alive.

        `cells[0, 0]` is at the `(x, y)` of `corner`. By default that is the origin,
        except that the array goes in the middle of a bounded grid.
        """
        return cls._of(_native.Pattern.from_array(_arrays.filled(cells), corner, rule))

    @classmethod
    def from_cells(cls, cells: Iterable[ArrayLike], *, rule: str | None = None) -> Self:
        """Take the `(x, y)` of each live cell, from any iterable or an array of pairs."""
        pairs = np.asarray(cells if isinstance(cells, np.ndarray) else list(cells))
        if len(pairs) == 0:
            pairs = np.empty((0, 2), np.int64)
        if pairs.shape[1:] != (2,) or pairs.dtype.kind not in "iu":
            raise ValueError("expected pairs of integers, up to 2^61 from the origin")
        if pairs.dtype == np.uint64:
            pairs = pairs.clip(max=np.iinfo(np.int64).max)
        pairs = np.require(pairs, np.int64, ["C", "A"])
        return cls._of(_native.Pattern.from_cells(pairs, rule))

    @property
    def population(self) -> int:
        """The number of live cells."""
        return self._inner.population

    @property
    def generation(self) -> int:
        """How many generations have passed, counting those before a file was saved."""
        return self._inner.generation

    @property
    def rule(self) -> str:
        """The rule, such as "B3/S23"."""
        return self._inner.rule

    @property
    def name(self) -> str | None:
        """The name that its file gave it."""
        return self._inner.name

    @property
    def background_lives(self) -> bool:
        """Whether a B0 rule has brought empty space to life, so that "live" is dead."""
        return self._inner.background_lives

    @property
    def bounds(self) -> Bounds | None:
        """The smallest rectangle that holds every live cell, if there is one."""
        bounds = self._inner.bounds()
        return None if bounds is None else Bounds(*bounds)

    def advance(
        self,
        generations: float | str = 1,
        *,
        engine: Literal["auto", "tiles", "hash"] = "auto",
        memory: int | None = None,
    ) -> Self:
        """Return the pattern so many generations later. Every engine gives the same."""
        return self._of(self._inner.advance(generations, engine, memory))

    def populations(
        self,
        generations: float | str,
        every: float | str = 1,
        *,
        memory: int | None = None,
    ) -> list[int]:
        """Return the population now, after each `every` generations, and at the end."""
        return self._inner.populations(generations, every, memory)

    def with_rule(self, rule: str) -> Self:
        """Return the same cells under another rule."""
        return self._of(self._inner.with_rule(rule))

    def info(
        self, generations: int | None = None, *, memory: int | None = None
    ) -> Info:
        """Watch for the pattern to die or repeat, by default for up to about a second."""
        return Info(**_native.fate(self._inner, generations, memory))

    def cells(self) -> NDArray[np.int64]:
        """Return a row `(x, y)` for each live cell, in reading order."""
        return self._inner.cells().reshape(-1, 2)

    def to_numpy(
        self, window: tuple[int, int, int, int] | None = None
    ) -> NDArray[np.uint8]:
        """Return rows of 0 and 1 for `(x, y, width, height)`, by default `bounds`."""
        if window is None:
            window = self.bounds or (0, 0, 0, 0)
        x, y, width, height = window
        cells = np.zeros((height, width), np.uint8)
        self._inner.paint(cells, x, y)
        return cells

    def to_rle(self) -> str:
        """Return RLE text, with the position, the generation and the rule."""
        return self._inner.to_text(False).decode(errors="replace")

    def to_png(
        self, window: tuple[int, int, int, int] | None = None, *, size: int = 512
    ) -> bytes:
        """Return a PNG of at most `size` pixels a side, shaded by density if need be."""
        return self._inner.to_png(window, size)

    def write(self, path: str | os.PathLike[str]) -> None:
        """Write .rle, .mc, .cells or .lif, and .gz if you like: whole or not at all."""
        if losses := ", ".join(self._inner.write(path)):
            message = f"this format drops the {losses}; .rle and .mc keep all"
            warnings.warn(message, stacklevel=2)

    def __repr__(self) -> str:
        return (
            f"<Pattern {self.rule}, generation {self.generation},"
            f" population {self.population}>"
        )

    def _repr_png_(self) -> bytes:
        return self.to_png()

    def __reduce__(self) -> tuple[type[Self], tuple[str]]:
        return type(self), (self._inner.to_text(True).decode(errors="replace"),)


def _warn_of_marks(pattern: _native.Pattern) -> _native.Pattern:
    if pattern.dropped_history_marks:
        message = "this is a History pattern: its live cells are run, its marks dropped"
        warnings.warn(message, stacklevel=3)
    return pattern
