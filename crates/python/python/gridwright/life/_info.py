"""What becomes of a pattern."""

from typing import Literal, NamedTuple


class Info(NamedTuple):
    """What becomes of a pattern. Generations count from where it stands."""

    fate: Literal["dies", "still", "oscillates", "travels", "unknown"]
    after: int | None = None
    """Generations until it dies or its cycle starts."""
    within: int | None = None
    """Generations that were watched, if the fate is unknown."""
    period: int | None = None
    displacement: tuple[int, int] | None = None
    """How far it moves in a period."""
    speed: str | None = None
    """A spaceship's, such as "c/4 diagonal"."""
    apgcode: str | None = None
    """Catagolue's name for the cycle, unless it is very large or on a bounded grid."""
