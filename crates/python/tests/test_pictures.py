import base64
import pickle
import subprocess
import sys

import numpy as np
import pytest

from gridwright import life, terrain

GLIDER = life.Pattern("bo$2bo$3o!")
ACORN = life.Pattern("bo$3bo$2o2b3o!")


def frames(gif):
    """Count a GIF's frames by walking its blocks."""
    at, count = 13 + 3 * (2 << (gif[10] & 7)), 0
    while gif[at] != 0x3B:
        count += gif[at] == 0x2C
        at += 11 if gif[at] == 0x2C else 2
        while gif[at]:
            at += gif[at] + 1
        at += 1
    return count


def test_a_gif_is_one_period_unless_told():
    assert frames(GLIDER.to_gif()) == 4
    assert frames(GLIDER.to_gif(40, 4, fps=5)) == 11
    assert GLIDER.to_gif(400).size == GLIDER.to_gif().size
    assert GLIDER.generation == 0


def test_a_picture_is_bytes_that_show_themselves():
    for picture in GLIDER.to_png((0, 0, 4, 2), size=(65, 99)), GLIDER.to_gif():
        shown = picture._repr_mimebundle_(include=None, exclude=None)
        assert base64.b64decode(shown[f"image/{picture.format}"]) == picture
        assert pickle.loads(pickle.dumps(picture)) == picture
    assert repr(GLIDER.to_png((0, 0, 4, 2))) == "<Picture png, 129 x 65>"
    assert GLIDER.to_png((0, 0, 4, 2), grid=False).size == (128, 64)


def test_ash_is_drawn_without_its_gliders():
    ash = ACORN.advance(5206)
    assert ash.to_png() == ash._repr_png_() != ash.to_png("all")


def test_plots_and_sheets_keep_to_their_size():
    census = life.census(20, seed="k")
    for picture in ACORN.plot(size=500), ACORN.sheet(size=500), census.sheet(size=500):
        assert picture.format == "png"
        assert 300 < max(picture.size) <= 500


def test_each_terrain_preview_is_its_own():
    y, x = np.ogrid[-30:30, -60:60]
    heights = 25 - np.hypot(x / 2, y)
    pictures = [
        terrain.preview(heights, sea_level=0),
        terrain.preview(heights, "distance", sea_level=0),
        terrain.preview(heights, "flood"),
        terrain.preview(heights, "flood", rise=[1, 5], title="A cone"),
    ]
    assert len(set(pictures)) == 4
    assert all(1000 < it.size[0] <= 1400 and it.size[1] <= 900 for it in pictures)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: GLIDER.to_gif(fps=0), "fps is from"),
        (lambda: GLIDER.to_gif(10, 0), "at least one generation"),
        (lambda: GLIDER.to_gif(10**6, 1), "at most 10000 steps"),
        (lambda: GLIDER.to_png("everything"), "window is one of"),
        (lambda: GLIDER.plot(size=50), "from 320"),
        (lambda: GLIDER.with_rule("B3/S23:T9,9").sheet(), "not told apart"),
        (lambda: terrain.preview(np.eye(3), "heights"), "show is one of"),
        (lambda: terrain.preview(np.eye(3), rise=1), "rise is for"),
    ],
)
def test_bad_arguments_name_their_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_a_large_gif_keeps_to_its_memory():
    with pytest.raises(MemoryError):
        GLIDER.to_gif(window=(0, 0, 1000, 1000), size=16000, memory=32 << 20)


@pytest.mark.skipif(sys.platform == "win32", reason="it needs an alarm signal")
def test_ctrl_c_stops_a_drawing_that_would_take_hours():
    program = """
import signal
from gridwright import life
signal.signal(signal.SIGALRM, signal.default_int_handler)
signal.setitimer(signal.ITIMER_REAL, 0.3)
life.Pattern("3o!").to_gif(10000, window=(0, 0, 1000, 1000), size=16000)
"""
    run = subprocess.run(
        [sys.executable, "-c", program], check=False, capture_output=True, timeout=90
    )
    assert b"KeyboardInterrupt" in run.stderr
