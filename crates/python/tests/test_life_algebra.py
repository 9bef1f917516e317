import operator

import numpy as np
import pytest

from gridwright import life
from gridwright.life import Match, Pattern

GLIDER = Pattern("bo$2bo$3o!")
BLOCK = Pattern("xs4_33")
RNG = np.random.default_rng(2)


def cells(pattern):
    return set(map(tuple, pattern.cells().tolist()))


def test_patterns_are_values():
    assert Pattern("xs4_33") == BLOCK == BLOCK.advance(7)
    assert (
        len({BLOCK, Pattern("2o$2o!"), BLOCK.shift(1, 0), BLOCK.with_rule("B36/S23")})
        == 3
    )
    assert BLOCK != "xs4_33"
    assert BLOCK and not BLOCK - BLOCK


@pytest.mark.parametrize(
    "join", [operator.or_, operator.and_, operator.sub, operator.xor]
)
def test_operators_are_those_of_sets(join):
    p, q = (Pattern.from_cells(RNG.integers(-40, 40, (2000, 2))) for _ in "pq")
    assert cells(join(p, q)) == join(cells(p), cells(q))
    with pytest.raises(ValueError, match="different rules"):
        join(p, q.with_rule("HighLife"))
    with pytest.raises(TypeError):
        join(p, 3)


def test_turns_and_mirrors_are_those_of_arrays():
    rows = Pattern("b2o$2o$bo2bo!").to_numpy()
    pattern = Pattern.from_array(rows)
    for turns in range(-4, 5):
        assert np.array_equal(
            pattern.rotate(90 * turns).to_numpy(), np.rot90(rows, -turns)
        )
    assert np.array_equal(pattern.flip("x").to_numpy(), np.fliplr(rows))
    assert np.array_equal(pattern.flip("y").to_numpy(), np.flipud(rows))
    images = pattern.symmetries()
    assert np.array_equal(images["transpose"].to_numpy(), rows.T)
    assert np.array_equal(images["anti_transpose"].to_numpy(), rows[::-1, ::-1].T)
    assert len(set(images.values())) == 8


def test_far_cells_are_edited_cropped_parted_and_found():
    far = 10**30
    pair = GLIDER.advance(4 * far) | BLOCK
    assert pair.components() == [BLOCK, GLIDER.shift(far, far)]
    assert pair.crop((far, far, 3, 3)) == GLIDER.shift(far, far)
    assert pair.find(GLIDER.shift(5, 5)) == [(far, far)]
    assert (pair.get(far + 1, far), pair.get(far, far)) == (1, 0)
    assert pair.set(far, far).population == 10
    assert pair.set(far, far).set(far, far, np.False_) == pair
    assert pair.set(far + 3, far + 3).find(GLIDER) == []


def test_a_match_rebuilds_its_copy():
    ash = Pattern("b2o$2o$bo!").advance(1103)
    found = ash.matches(GLIDER, any_orientation=True, any_phase=True)
    assert len(found) == 6
    for x, y, phase, symmetry in found:
        form = GLIDER.advance(phase).transform(symmetry)
        assert form.shift(x - form.bounds.x, y - form.bounds.y) in ash.components()
    assert BLOCK.matches(BLOCK) == [Match(0, 0, 0, "identity")]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: GLIDER.rotate(45), "multiple of 90"),
        (lambda: GLIDER.flip("z"), "axis"),
        (lambda: GLIDER.transform("upside down"), "rotate_180"),
        (lambda: GLIDER.set(0, 0, 2), "no state 2"),
        (lambda: GLIDER.shift(2**2000, 0), "below 2"),
        (lambda: GLIDER.crop((0, 0, -1, 1)), "negative"),
        (lambda: GLIDER.components(0), "from 1 to 32"),
        (lambda: GLIDER.find(GLIDER - GLIDER), "empty"),
        (lambda: life.step([1, 1, 1]), "height, width"),
        (lambda: life.step([[1]], -1), "whole number"),
        (lambda: life.step([[np.nan]]), "NaN"),
        (lambda: life.step([[1]], 1, "B3/S23:T9,9"), "cannot name one"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def numpy_step(boards, births, survivals, wrap):
    edges = [(0, 0)] * (boards.ndim - 2) + [(1, 1)] * 2
    padded = np.pad(boards.astype(int), edges, "wrap" if wrap else "constant")
    squares = np.lib.stride_tricks.sliding_window_view(padded, (3, 3), (-2, -1))
    near = squares.sum((-2, -1)) - boards
    return np.where(boards, np.isin(near, survivals), np.isin(near, births))


@pytest.mark.parametrize("shape", [(5, 7), (70, 32, 32), (2, 3, 9, 130), (4, 1, 1)])
@pytest.mark.parametrize("wrap", [True, False])
@pytest.mark.parametrize(
    ("rule", "births", "survivals"), [("B3/S23", [3], [2, 3]), ("B03/S2", [0, 3], [2])]
)
def test_step_agrees_with_numpy(shape, wrap, rule, births, survivals):
    expected = boards = RNG.random(shape) < 0.4
    for _ in range(20):
        expected = numpy_step(expected, births, survivals, wrap)
    assert np.array_equal(life.step(boards, 20, rule=rule, wrap=wrap), expected)


def test_step_keeps_the_shape_and_dtype_of_any_array():
    boards = RNG.random((3, 6, 10)) < 0.4
    expected = life.step(boards)
    for dtype in [bool, "u1", "i1", ">i4", "f4"]:
        for array in [boards.astype(dtype), np.asfortranarray(boards, dtype)]:
            after = life.step(array)
            assert after.dtype == array.dtype and np.array_equal(after, expected)
    assert np.array_equal(
        life.step(np.ma.array(np.ones(boards.shape), mask=~boards)), expected
    )
    assert np.array_equal(life.step(boards * 255, 0), boards)
    for shape in [(0, 4, 4), (2, 0, 4), (4, 0)]:
        assert life.step(np.zeros(shape)).shape == shape
