"""Long calls, in a process that has signals, threads and forks."""

import multiprocessing
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from gridwright import terrain
from gridwright.life import Pattern

NOISE = np.random.default_rng(1).random((1024, 1024)) < 0.35


def work(side):
    cells = NOISE[:side, :side]
    later = Pattern.from_array(cells).advance(3)
    return int(terrain.classify(cells).sum()), later.population


def test_ctrl_c_stops_a_call_that_would_never_end():
    """The signal comes from another thread, which can only run if the GIL is free."""
    soup = Pattern.from_array(NOISE)
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        soup.advance(10**18, engine="tiles")
    assert soup.advance(1).generation == 1


def test_threads_get_the_same_answers():
    sides = [16, 500, 1024] * 3
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, sides)) == list(map(work, sides))


def test_forks_work_after_the_parent_has():
    sides = [16, 500, 1024]
    expected = list(map(work, sides))
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(work, sides).get(timeout=60) == expected
