"""Times calls side by side in one process, and prints the rows of the table."""

import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np

Peer = tuple[Callable[[], Any], Callable[[Any], Any]]
"""What is timed, and how its result becomes an answer afterwards."""


def race(name: str, ours: Peer, peers: dict[str, Peer], seconds: float = 2) -> None:
    """Checks the answers, then runs all in turns for their best times."""
    jobs = [ours[0], *(job for job, _ in peers.values())]
    expected = ours[1](ours[0]())
    for peer, (job, answer) in peers.items():
        if not np.array_equal(answer(job()), expected):
            sys.exit(f"{name}: {peer} has another answer")

    best, end, rounds = [np.inf] * len(jobs), time.perf_counter() + seconds, 0
    while rounds < 3 or time.perf_counter() < end:
        rounds += 1
        for index, job in enumerate(jobs):
            start = time.perf_counter()
            result = job()
            best[index] = min(best[index], time.perf_counter() - start)
            del result
    for peer, theirs in zip(peers, best[1:], strict=True):
        ratio = f"{theirs / best[0]:.1f}\N{MULTIPLICATION SIGN}"
        print(f"| {name} | {best[0]:.3g} | | {peer} | {theirs:.3g} | | {ratio} |")
