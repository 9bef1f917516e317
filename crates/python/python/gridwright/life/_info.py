"""What becomes of a pattern."""

from typing import Literal, NamedTuple


class Info(NamedTuple):
    """What becomes of a pattern. Generations count from where it stands."""

    fate: Literal[
        "dies", "still", "oscillates", "travels", "settles", "grows", "unknown"
    ]
    after: int | None = None
    """Generations until it dies, settles or starts its cycle."""
    within: int | None = None
    """Generations that were watched, if the fate is unknown."""
    period: int | None = None
    """Of the whole, or of a gun's or puffer's engine."""
    displacement: tuple[int, int] | None = None
    """How far it moves in a period."""
    speed: str | None = None
    """A spaceship's or puffer's, such as "c/4 diagonal"."""
    apgcode: str | None = None
    """Catagolue's name for the cycle, unless it is very large or on a bounded grid."""
    common_name: str | None = None
    """Such as "glider"."""
    output: dict[str, int] | None = None
    """What a gun or puffer adds in each period, by apgcode."""
    lifespan: int | None = None
    """Generations until its population is periodic."""
    final_population: int | None = None
    """At the end of its lifespan."""
    census: dict[str, int] | None = None
    """The objects that it leaves, by apgcode, escaping ships included."""
    min_population: int | None = None
    max_population: int | None = None
    heat: float | None = None
    """How many cells change in a generation, on average."""
    volatility: float | None = None
    """The share of the cells that ever live which do not always."""
    mod: int | None = None
    """Generations until it has its shape again, turned or mirrored or not."""
    rules: tuple[str, str] | None = None
    """The least and greatest rule that only counts neighbours in which it runs the same."""
    isotropic_rules: tuple[str, str] | None = None
    """The same among isotropic rules."""
    gain: int | None = None
    """The cells that a gun, puffer or wickstretcher adds in each period."""
    trend: str | None = None
    """Such as "zz_LINEAR", if the fate is unknown and the population has kept growing."""
