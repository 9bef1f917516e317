"""A pattern that is run in many calls."""

from typing import Literal

from gridwright import _native
from gridwright.life._pattern import Pattern


class Universe:
    """A pattern being run, with the engine's work so far, which makes its next step cheap.

    Unlike a `Pattern` it changes, so only one thread may use it at a time.
    """

    __slots__ = ("_inner",)

    def __init__(
        self, pattern: Pattern, *, engine: Literal["auto", "tiles", "hash"] = "auto"
    ) -> None:
        self._inner = _native.Universe(Pattern._native_of(pattern), engine)

    def load(self, pattern: Pattern) -> None:
        """Replace the pattern. If the rule is the same, what HashLife knows is kept."""
        self._inner.load(Pattern._native_of(pattern))

    def advance(
        self, generations: float | str = 1, *, memory: int | None = None
    ) -> None:
        """Run on. After an error or Ctrl-C, it holds the last generation reached."""
        self._inner.advance(generations, memory)

    @property
    def pattern(self) -> Pattern:
        """The pattern as it stands."""
        return Pattern._of(self._inner.pattern())

    @property
    def population(self) -> int:
        """The number of live cells."""
        return self._inner.population

    @property
    def generation(self) -> int:
        """The generation that the pattern has reached."""
        return self._inner.generation

    def __repr__(self) -> str:
        return (
            f"<Universe at generation {self.generation}, population {self.population}>"
        )
