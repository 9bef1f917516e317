"""Counting soups in parts, here or on an executor."""

import time
from collections.abc import Generator
from concurrent.futures import Executor, Future
from queue import SimpleQueue

from gridwright import _native

Series = tuple[str, str, str]
"""A seed, a rule and a symmetry."""

# A part should take long enough to hide its start, and not so long that it is missed.
_SECONDS_A_PART = 3
_FIRST_PART = 256
# An executor does not say how many workers it has, so there are parts enough for many.
_PARTS_AT_ONCE = 2048
_PARTS_WANTED = 256
_PART_SIZES = (500, 100_000)


def count(
    series: Series,
    ranges: list[tuple[int, int]],
    executor: Executor | None,
    memory: int | None,
) -> Generator[_native.Census, None, None]:
    """Yield a census of each part of `ranges` as it is finished, in any order."""
    if executor is None:
        return _count_here(series, ranges, memory)
    return _count_on(executor, series, ranges, memory)


def count_part(series: Series, start: int, stop: int, memory: int | None) -> str:
    """Return the JSON of a part's census. This is what a worker runs."""
    part = _native.Census.empty(*series).planned(start, stop - start)
    return part.run(memory).to_json()


def _count_here(
    series: Series, ranges: list[tuple[int, int]], memory: int | None
) -> Generator[_native.Census, None, None]:
    size = _FIRST_PART
    for start, stop in ranges:
        while start < stop:
            began, end = time.monotonic(), min(start + size, stop)
            part = count_part(series, start, end, memory)
            rate = (end - start) / max(time.monotonic() - began, 1e-3)
            start, size = end, max(int(rate * _SECONDS_A_PART), 64)
            yield _native.Census.from_json(part)


def _count_on(
    executor: Executor,
    series: Series,
    ranges: list[tuple[int, int]],
    memory: int | None,
) -> Generator[_native.Census, None, None]:
    least, most = _PART_SIZES
    total = sum(stop - start for start, stop in ranges)
    size = min(max(total // _PARTS_WANTED, least), most)
    # Dask's own futures take callbacks too, though `concurrent.futures.wait` refuses them.
    finished: SimpleQueue[Future[str]] = SimpleQueue()
    running: set[Future[str]] = set()

    def next_result() -> _native.Census:
        future = finished.get()
        running.remove(future)
        return _native.Census.from_json(future.result())

    try:
        for start, stop in ranges:
            for at in range(start, stop, size):
                end = min(at + size, stop)
                future = executor.submit(count_part, series, at, end, memory)
                running.add(future)
                future.add_done_callback(finished.put)
                while len(running) >= _PARTS_AT_ONCE or not finished.empty():
                    yield next_result()
        while running:
            yield next_result()
    finally:
        for future in running:
            future.cancel()
