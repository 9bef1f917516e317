"""Python's Life beside lifelib and NumPy. Prints a table row for each operation.

Usage: patterns.py ROW_NAME JOB DATA_FOLDER
"""

import contextlib
import operator
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwright import life
from gridwright.life import Pattern
from race import Peer, race

EATER = "2o$obo$2bo$2b2o!"
HALO = "3o$3o$3o!"
SECONDS = 0.1


def in_order(pairs: Any) -> NDArray[np.int64]:
    cells = np.asarray(pairs, np.int64).reshape(-1, 2)
    return cells[np.lexsort(cells.T)]


def algebra(name: str, p: Pattern, part: tuple[int, int, int, int]) -> None:
    """Each operation on `p`. Crop and components take the cells in `part`."""
    with contextlib.redirect_stdout(sys.stderr):
        import lifelib  # type: ignore[import-untyped]

        tree = lifelib.load_rules("b3s23").lifetree(n_layers=1)

    def copied(pattern: Pattern) -> Any:
        copy = tree.pattern()
        copy[pattern.cells()] = np.ones(pattern.population, np.uint64)
        return copy

    def row(
        operation: str,
        ours: Callable[[], Any],
        theirs: Callable[[], Any],
        our_answer: Callable[[Any], Any] = Pattern.cells,
        their_answer: Callable[[Any], Any] = lambda it: in_order(it.coords()),
    ) -> None:
        peers = {"lifelib": (theirs, their_answer)}
        race(f"{name}: {operation}", (ours, our_answer), peers, SECONDS)

    q, twin, eater = p.advance(30), Pattern.from_cells(p.cells()), Pattern(EATER)
    piece, (x, y, width, height) = p.crop(part), part
    lp, lq, ltwin, leater, lpiece = map(copied, (p, q, twin, eater, piece))
    dot, halo = tree.pattern("o!"), tree.pattern(HALO).centre()

    row("== an equal one", lambda: p == twin, lambda: lp == ltwin, bool, bool)
    row("== another", lambda: p == q, lambda: lp == lq, bool, bool)
    row("hash", lambda: hash(p), lp.digest, bool, bool)
    row("truth", lambda: bool(p), lambda: bool(lp), bool, bool)
    row("bounds", lambda: p.bounds, lp.getrect, list, list)
    row("get", lambda: p.get(x, y), lambda: lp[x, y], int, int)
    row("set", lambda: p.set(x, y), lambda: lp | dot.shift(x, y))
    row("shift", lambda: p.shift(37, -11), lambda: lp.shift(37, -11))
    row("rotate", lambda: p.rotate(90), lambda: lp.transform("rcw"))
    row("flip", lambda: p.flip("x"), lambda: lp.transform("flip_x"))
    for join in [operator.or_, operator.and_, operator.sub, operator.xor]:
        row(join.__name__.strip("_"), lambda j=join: j(p, q), lambda j=join: j(lp, lq))
    row("or with an eater", lambda: p | eater, lambda: lp | leater)
    row("crop", lambda: p.crop(part), lambda: lp[x : x + width, y : y + height])
    row(
        "components",
        piece.components,
        lambda: lpiece.components(halo),
        lambda parts: sorted(part.bounds for part in parts),
        lambda parts: sorted(part.getrect() for part in parts),
    )
    row(
        "find an eater",
        lambda: p.find(eater),
        lambda: lp.match(leater, halo=halo),
        in_order,
    )


def boards(name: str, count: int = 4096, side: int = 32) -> None:
    cells = (np.random.default_rng(1).random((count, side, side)) < 0.4).view(np.uint8)

    def slices(generations: int) -> NDArray[np.uint8]:
        now = cells
        for _ in range(generations):
            padded = np.pad(now, [(0, 0), (1, 1), (1, 1)], "wrap")
            rows = padded[:, :-2] + padded[:, 1:-1] + padded[:, 2:]
            near = rows[..., :-2] + rows[..., 1:-1] + rows[..., 2:] - now
            now = ((near | now) == 3).view(np.uint8)
        return now

    def rolls(generations: int) -> NDArray[np.uint8]:
        now = cells
        for _ in range(generations):
            rows = now + np.roll(now, 1, 1) + np.roll(now, -1, 1)
            near = rows + np.roll(rows, 1, 2) + np.roll(rows, -1, 2) - now
            now = ((near | now) == 3).view(np.uint8)
        return now

    for generations in [1, 50]:
        peers: dict[str, Peer] = {
            f"NumPy sums of {way.__name__}": (
                lambda w=way, n=generations: w(n),
                np.asarray,
            )
            for way in [slices, rolls]
        }
        ours = (lambda n=generations: life.step(cells, n), np.asarray)
        race(f"{name}, step {generations}", ours, peers, 5 * SECONDS)


def small(name: str) -> None:
    gun = Pattern.read(Path(__file__).parents[2] / "samples/gun.rle").advance(100)
    algebra(name, gun | Pattern(EATER).shift(-9, 20), (5, 0, 30, 25))


def gemini(name: str, data: Path) -> None:
    pattern = Pattern.read(data / "life/large/gemini.mc.gz")
    x, y = map(int, pattern.cells()[pattern.population // 2])
    algebra(name, pattern, (x - 20_000, y - 20_000, 40_000, 40_000))


if __name__ == "__main__":
    row_name, job_name, folder = sys.argv[1:]
    jobs: dict[str, Callable[[], None]] = {
        "small": lambda: small(row_name),
        "gemini": lambda: gemini(row_name, Path(folder)),
        "boards": lambda: boards(row_name),
    }
    jobs[job_name]()
