"""A soup census: the objects that random soups leave, as Catagolue counts them."""

import os
import time
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import closing
from pathlib import Path
from typing import Self

from gridwright import _native
from gridwright._picture import Picture, sides
from gridwright.life import _parts
from gridwright.life._pattern import Pattern

_SECONDS_BETWEEN_CHECKPOINTS = 60


class Census:
    """The objects that some soups leave. It never changes.

    Get one from `census` or `read`. Add two with `+` if their soups are separate.
    """

    __slots__ = ("_inner",)
    _inner: _native.Census

    def __init__(self, json: str) -> None:
        """Take the text of `to_json`."""
        self._inner = _native.Census.from_json(json)

    @classmethod
    def _of(cls, native: _native.Census) -> Self:
        made = cls.__new__(cls)
        made._inner = native
        return made

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> Self:
        """Read a census that `write` or the command has saved as JSON."""
        return cls._of(_native.Census.read(path))

    @property
    def counts(self) -> dict[str, int]:
        """How many there are of each object, by apgcode, the commonest first."""
        return {name: count for name, count, _ in self._inner.tallies()}

    @property
    def samples(self) -> dict[str, list[int]]:
        """The numbers of the first ten soups that leave each object."""
        return {name: samples for name, _, samples in self._inner.tallies()}

    @property
    def seed(self) -> str:
        """The root that each soup's number is appended to."""
        return self._inner.series()[0]

    @property
    def rule(self) -> str:
        """The rule, such as "B3/S23"."""
        return self._inner.series()[1]

    @property
    def symmetry(self) -> str:
        """Catagolue's name for the soups' shape, such as "C1"."""
        return self._inner.series()[2]

    @property
    def soups(self) -> int:
        """How many soups have been counted."""
        return sum(stop - start for start, stop in self._inner.counted())

    @property
    def counted(self) -> list[range]:
        """The numbers of the soups that have been counted."""
        return [range(*pair) for pair in self._inner.counted()]

    @property
    def remaining(self) -> list[range]:
        """The numbers of the soups that a stopped census has still to count."""
        return [range(*pair) for pair in self._inner.remaining()]

    def soup(self, number: int) -> Pattern:
        """Return the soup with this number, whether it has been counted or not."""
        return Pattern._of(self._inner.soup(number))

    def resume(
        self,
        *,
        executor: Executor | None = None,
        checkpoint: str | os.PathLike[str] | None = None,
        progress: Callable[[Self], object] | None = None,
        memory: int | None = None,
    ) -> Self:
        """Return the census with its remaining soups counted, as `census` does."""
        now, saved = self._inner, time.monotonic()
        if checkpoint is not None:
            if Path(checkpoint).exists():
                now = _go_on_from(_native.Census.read(checkpoint), now)
            now.write(checkpoint, True)
        parts = _parts.count(now.series(), now.remaining(), executor, memory)
        try:
            with closing(parts):
                for part in parts:
                    now = now.merged(part)
                    if progress is not None:
                        progress(self._of(now))
                    is_due = time.monotonic() - saved > _SECONDS_BETWEEN_CHECKPOINTS
                    if checkpoint is not None and is_due:
                        now.write(checkpoint, True)
                        saved = time.monotonic()
        except BaseException as error:
            error.census = self._of(now)  # type: ignore[attr-defined]
            error.add_note(
                "Its .census has the soups counted so far, and can resume()."
            )
            raise
        finally:
            if checkpoint is not None:
                now.write(checkpoint, True)
        return self._of(now)

    def sheet(self, *, size: int | tuple[int, int] = 1024) -> Picture:
        """Return a PNG of as many objects as fit, each with its name and its count."""
        return Picture(_native.census_sheet(self._inner, sides(size)))

    def to_json(self) -> str:
        """Return what `life census --json` prints."""
        return self._inner.to_json()

    def write(self, path: str | os.PathLike[str]) -> None:
        """Write .json, .csv, or .txt for apgsearch's log: whole or not at all."""
        self._inner.write(path, False)

    def __add__(self, other: Self) -> Self:
        if not isinstance(other, Census):
            return NotImplemented
        return self._of(self._inner.merged(other._inner))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Census):
            return NotImplemented
        return self.to_json() == other.to_json()

    def __hash__(self) -> int:
        return hash(self.to_json())

    def __repr__(self) -> str:
        return (
            f"<Census {self.rule} {self.symmetry}, {self.soups} soups of {self.seed!r}>"
        )

    def __reduce__(self) -> tuple[type[Self], tuple[str]]:
        return type(self), (self.to_json(),)


def _go_on_from(saved: _native.Census, wanted: _native.Census) -> _native.Census:
    """Return the two together. A checkpoint may already hold what `wanted` has counted."""
    held = saved.counted()
    if saved.series() == wanted.series() and all(
        any(first <= start and stop <= end for first, end in held)
        for start, stop in wanted.counted()
    ):
        for start, stop in wanted.remaining():
            saved = saved.planned(start, stop - start)
        return saved
    return saved.merged(wanted)


def census(
    soups: float | str,
    *,
    seed: str | None = None,
    rule: str = "B3/S23",
    symmetry: str = "C1",
    first: int = 0,
    executor: Executor | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    progress: Callable[[Census], object] | None = None,
    memory: int | None = None,
) -> Census:
    """Run so many of Catagolue's soups, numbered from `first`, and count their objects.

    `seed` is the root of their seeds, by default a new one. They run on all cores, or on
    any `executor`, such as a Dask client's; the result is the same. `progress` is given
    the census so far every few seconds. The file `checkpoint` holds it every minute and
    at the end, and the count goes on from there if the file exists.
    """
    if seed is None and checkpoint is not None and Path(checkpoint).exists():
        seed = Census.read(checkpoint).seed
    planned = _native.Census.empty(seed, rule, symmetry).planned(first, soups)
    return Census._of(planned).resume(
        executor=executor, checkpoint=checkpoint, progress=progress, memory=memory
    )


def soup(
    seed: str, number: int, *, rule: str = "B3/S23", symmetry: str = "C1"
) -> Pattern:
    """Return Catagolue's soup whose seed is `seed` followed by `number`."""
    return Pattern._of(_native.Census.empty(seed, rule, symmetry).soup(number))


def common_name(apgcode: str, rule: str = "B3/S23") -> str | None:
    """Return an object's usual name, such as "beehive", if it is a common one."""
    return _native.common_name(apgcode, rule)
