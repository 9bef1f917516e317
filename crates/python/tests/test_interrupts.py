"""Every kind of long call answers Ctrl-C within half a second."""

import signal
import threading
import time
from functools import cache

import numpy as np
import pytest

from gridwright import life, terrain, tetris
from gridwright.life import Pattern


@cache
def heights():
    return np.random.default_rng(1).integers(-60, 40, (6000, 6000), dtype=np.int16)


@cache
def land():
    return heights() > 0


@cache
def soup():
    return Pattern.from_array(land())


@cache
def blinkers():
    corners = np.random.default_rng(1).integers(-(10**15), 10**15, (200_000, 1, 2))
    return Pattern.from_cells(
        (corners + np.array([[0, 0], [1, 0], [2, 0]])).reshape(-1, 2)
    )


@cache
def tall_board():
    return np.zeros((4_000_000, 64), bool)


CALLS = {
    "advance on tiles": (soup, lambda it: it.advance(10**9, engine="tiles")),
    "advance by hashing": (blinkers, lambda it: it.advance(10**9, engine="hash")),
    "populations": (soup, lambda it: it.populations(10**5)),
    "info": (soup, lambda it: it.info()),
    "cells": (soup, lambda it: it.cells()),
    "components": (soup, lambda it: it.components()),
    "find": (soup, lambda it: it.find(Pattern("xq4_153"))),
    "shift": (blinkers, lambda it: it.shift(10**14 + 1, 7)),
    "to_png": (blinkers, lambda it: it.to_png()),
    "to_rle": (soup, lambda it: it.to_rle()),
    "step": (land, lambda it: life.step(it, 10**6)),
    "census": (land, lambda _: life.census(10**9, seed="k_test")),
    "classify": (land, lambda it: terrain.classify(it, radius=5)),
    "features": (land, terrain.features),
    "all scales": (land, lambda it: terrain.features(it, all_scales=True)),
    "distance": (land, terrain.distance),
    "flood_level": (heights, terrain.flood_level),
    "mask": (land, lambda it: terrain.mask(it, fill_inlets=True)),
    "rank": (tall_board, lambda it: tetris.rank(it, top=1000)),
}


def wait_after_ctrl_c(call, delay):
    sent = []

    def interrupt():
        sent.append(time.monotonic())
        signal.raise_signal(signal.SIGINT)

    with pytest.raises(KeyboardInterrupt):
        threading.Timer(delay, interrupt).start()
        while True:
            call()
    return time.monotonic() - sent[0]


@pytest.mark.parametrize("name", CALLS)
def test_ctrl_c_is_answered_at_once(name):
    # A shell's background job starts with the signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    make, call = CALLS[name]
    given = make()
    for delay in 0.05, 0.4:
        # A busy machine can hold up any one try.
        waits = (wait_after_ctrl_c(lambda: call(given), delay) for _ in range(3))
        assert any(wait < 0.5 for wait in waits)
