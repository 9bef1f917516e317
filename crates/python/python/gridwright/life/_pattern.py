"""Patterns as values."""

import os
import warnings
from collections.abc import Iterable
from typing import Literal, NamedTuple, Self, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gridwright import _arrays, _native
from gridwright.life._drawing import Drawable
from gridwright.life._info import Info

Symmetry = Literal[
    "identity",
    "rotate_90",
    "rotate_180",
    "rotate_270",
    "flip_x",
    "flip_y",
    "transpose",
    "anti_transpose",
]
_SYMMETRIES: tuple[Symmetry, ...] = get_args(Symmetry)
_Path = str | os.PathLike[str]


class Bounds(NamedTuple):
    """A rectangle of cells. x grows to the right and y downward."""

    x: int
    y: int
    width: int
    height: int


class Match(NamedTuple):
    """Where a figure stands: `figure.advance(phase).transform(symmetry)` has its shape."""

    x: int
    """The left edge of its bounding box."""
    y: int
    """The top edge."""
    phase: int
    symmetry: Symmetry


class Pattern(Drawable):
    """Cells at some generation of a rule. A pattern never changes.

    Make one with `read`, `from_rle`, `from_array` or `from_cells`. Each takes a `rule`
    such as "B36/S23" or "B3/S23:T100,100", in place of the file's or of Conway's.
    It may be of any family, or the path of a `.rule` file. `rules` is a folder, or
    several, in which to look for the file of a rule that is only named.
    `pick` chooses, from 1, among the patterns of a text that holds several.
    Wherever `memory` is taken, it is the most bytes to use.

    Patterns are equal if their cells and rules are, and true if a cell lives. `|`, `&`,
    `-` and `^` work as on sets, between patterns of one rule.
    """

    __slots__ = ("_inner",)
    _inner: _native.Pattern

    def __init__(
        self,
        text: str,
        *,
        rule: str | None = None,
        rules: _Path | Iterable[_Path] = (),
        pick: int | None = None,
        memory: int | None = None,
    ) -> None:
        """The same as `from_rle`."""
        read = _native.Pattern.from_text(text, rule, _folders(rules), pick, memory)
        self._inner = _warn_of_unread(read)

    @classmethod
    def _of(cls, native: _native.Pattern) -> Self:
        pattern = cls.__new__(cls)
        pattern._inner = native
        return pattern

    @staticmethod
    def _native_of(pattern: object) -> _native.Pattern:
        if not isinstance(pattern, Pattern):
            raise TypeError(f"expected a Pattern, found {type(pattern).__name__}")
        return pattern._inner

    @classmethod
    def read(
        cls,
        path: str | os.PathLike[str],
        *,
        rule: str | None = None,
        rules: _Path | Iterable[_Path] = (),
        pick: int | None = None,
        memory: int | None = None,
    ) -> Self:
        """Read RLE, plaintext, Life 1.05, 1.06, macrocell or MCell, gzipped or not."""
        read = _native.Pattern.read(path, rule, _folders(rules), pick, memory)
        return cls._of(_warn_of_unread(read))

    @classmethod
    def from_rle(
        cls,
        text: str,
        *,
        rule: str | None = None,
        rules: _Path | Iterable[_Path] = (),
        pick: int | None = None,
        memory: int | None = None,
    ) -> Self:
        """Read RLE text, with or without a header; or any other format, or an apgcode."""
        read = _native.Pattern.from_text(text, rule, _folders(rules), pick, memory)
        return cls._of(_warn_of_unread(read))

    @classmethod
    def from_array(
        cls,
        cells: ArrayLike,
        *,
        corner: tuple[int, int] | None = None,
        rule: str | None = None,
    ) -> Self:
        """Take a 2-D array of states. In a two-state rule, all but 0 are alive.

        `cells[0, 0]` is at the `(x, y)` of `corner`. By default that is the origin,
        except that the array goes in the middle of a bounded grid.
        """
        has_states = rule is not None and _native.Pattern.states_of_rule(rule) > 2
        rows = _arrays.states(cells) if has_states else _arrays.filled(cells)
        return cls._of(_native.Pattern.from_array(rows, corner, rule))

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
        """The number of live cells: all but state 0, or a History rule's odd states."""
        return self._inner.population

    @property
    def states(self) -> dict[int, int]:
        """The number of cells in each state that any is in, 0 aside."""
        return dict(self._inner.states())

    @property
    def colors(self) -> list[tuple[int, int, int]] | None:
        """The red, green and blue of each state, if the rule has colours of its own."""
        return self._inner.colors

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

    def get(self, x: int, y: int) -> int:
        """Return the cell's state, which in a two-state rule is 1 if it lives."""
        return _native.get_cell(self._inner, x, y)

    def set(self, x: int, y: int, state: int = 1) -> Self:
        """Return the pattern with one cell in this state: 1 is alive, and 0 empty."""
        state = int(state) if isinstance(state, np.bool_) else state
        return self._of(_native.set_cell(self._inner, x, y, state))

    def shift(self, dx: int, dy: int) -> Self:
        """Return the pattern `dx` cells to the right and `dy` down."""
        return self._of(_native.shift(self._inner, dx, dy))

    def rotate(self, degrees: int = 90) -> Self:
        """Return the pattern turned clockwise, as by `transform`: (x, y) to (-y, x)."""
        turns, rest = divmod(degrees, 90)
        if rest:
            raise ValueError(f"a turn is a multiple of 90 degrees, not {degrees}")
        return self.transform(_SYMMETRIES[int(turns) % 4])

    def flip(self, axis: Literal["x", "y"]) -> Self:
        """Return the mirror image: "x" swaps left and right, and "y" top and bottom."""
        if axis not in ("x", "y"):
            raise ValueError(f'the axis is "x" or "y", not {axis!r}')
        return self.transform("flip_x" if axis == "x" else "flip_y")

    def transform(self, symmetry: Symmetry) -> Self:
        """Return the image about cell (0, 0), or about the middle of a bounded grid."""
        return self._of(_native.transform(self._inner, symmetry))

    def symmetries(self) -> dict[Symmetry, Self]:
        """Return all eight images, by the names that `transform` takes."""
        return {symmetry: self.transform(symmetry) for symmetry in _SYMMETRIES}

    def crop(self, window: tuple[int, int, int, int]) -> Self:
        """Return the cells within `(x, y, width, height)`, where they are."""
        return self._of(_native.crop(self._inner, window))

    def components(self, distance: int = 1) -> list[Self]:
        """Return the connected groups of cells, each where it is, in reading order.

        Cells connect if they are at most `distance` columns and rows apart, up to 32:
        at 1 they touch, and at 2 they share a neighbour.
        """
        return list(map(self._of, _native.components(self._inner, distance)))

    def find(
        self,
        figure: "Pattern",
        *,
        any_orientation: bool = False,
        any_phase: bool = False,
    ) -> list[tuple[int, int]]:
        """Return the `(x, y)` of each copy of `figure` that no other live cell touches.

        That is the top left corner of the copy's bounding box, in reading order. With
        `any_phase`, the figure is run alone until its shape repeats.
        """
        wanted = self._native_of(figure)
        found = _native.find(self._inner, wanted, any_orientation, any_phase)
        return [match[:2] for match in found]

    def matches(
        self,
        figure: "Pattern",
        *,
        any_orientation: bool = False,
        any_phase: bool = False,
    ) -> list[Match]:
        """Return what `find` does, with each copy's phase and symmetry."""
        wanted = self._native_of(figure)
        found = _native.find(self._inner, wanted, any_orientation, any_phase)
        return list(map(Match._make, found))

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
        """Return rows of states for `(x, y, width, height)`.

        By default that is the whole of a bounded grid, or else all that is not 0.
        """
        x, y, width, height = self._inner.extent() if window is None else window
        cells = np.zeros((height, width), np.uint8)
        self._inner.paint(cells, x, y)
        return cells

    def to_rle(self) -> str:
        """Return RLE text, with the position, the generation and the rule."""
        return self._inner.to_text(False).decode(errors="replace")

    def write(self, path: str | os.PathLike[str]) -> None:
        """Write .rle, .mc, .cells or .lif, and .gz if you like: whole or not at all."""
        if losses := ", ".join(self._inner.write(path)):
            message = f"this format drops the {losses}; .rle and .mc keep all"
            warnings.warn(message, stacklevel=2)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Pattern):
            return NotImplemented
        return self._inner == other._inner

    def __hash__(self) -> int:
        return hash(self._inner)

    def __bool__(self) -> bool:
        return not self._inner.is_empty

    def __or__(self, other: "Pattern") -> Self:
        if not isinstance(other, Pattern):
            return NotImplemented
        return self._of(_native.combine(self._inner, "|", other._inner))

    def __and__(self, other: "Pattern") -> Self:
        if not isinstance(other, Pattern):
            return NotImplemented
        return self._of(_native.combine(self._inner, "&", other._inner))

    def __sub__(self, other: "Pattern") -> Self:
        if not isinstance(other, Pattern):
            return NotImplemented
        return self._of(_native.combine(self._inner, "-", other._inner))

    def __xor__(self, other: "Pattern") -> Self:
        if not isinstance(other, Pattern):
            return NotImplemented
        return self._of(_native.combine(self._inner, "^", other._inner))

    def __repr__(self) -> str:
        return (
            f"<Pattern {self.rule}, generation {self.generation},"
            f" population {self.population}>"
        )

    def __reduce__(self) -> tuple[type[Self], tuple[str]]:
        return type(self), (self._inner.to_text(True).decode(errors="replace"),)


def _warn_of_unread(pattern: _native.Pattern) -> _native.Pattern:
    if unread := pattern.unread_patterns:
        message = f"this is the first of {unread + 1} patterns: choose one with pick="
        warnings.warn(message, stacklevel=3)
    return pattern


def _folders(rules: _Path | Iterable[_Path]) -> list[_Path]:
    return [rules] if isinstance(rules, str | os.PathLike) else list(rules)
