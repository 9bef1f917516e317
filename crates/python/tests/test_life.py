import json
import pickle
from pathlib import Path

import numpy as np
import pytest

from gridwright.life import Pattern, Universe

GLIDER = Pattern.from_rle("bo$2bo$3o!")
SOUP = np.random.default_rng(1).random((51, 70)) < 0.4


def on_a_torus(cells, generations):
    for _ in range(generations):
        near = sum(
            np.roll(cells, (y, x), (0, 1)) for y in (-1, 0, 1) for x in (-1, 0, 1)
        )
        cells = ((near == 3) | (near == 4) & (cells == 1)).astype(np.uint8)
    return cells


@pytest.mark.parametrize("engine", ["auto", "tiles", "hash"])
def test_advancing_agrees_with_numpy(engine):
    start = Pattern.from_array(SOUP)
    later = start.advance(20, engine=engine)
    expected = on_a_torus(np.pad(SOUP.astype(np.uint8), 25), 20)
    assert np.array_equal(later.to_numpy((-25, -25, 120, 101)), expected)
    assert (later.generation, later.population) == (20, expected.sum())
    assert (start.generation, start.population) == (0, SOUP.sum())


def test_populations():
    soup = Pattern.from_array(SOUP)
    expected = [soup.advance(n).population for n in (0, 4, 8, 10)]
    assert soup.populations(10, every=4) == expected


def test_an_array_fills_a_torus():
    later = Pattern.from_array(SOUP, rule="B3/S23:T70,51").advance(30)
    expected = on_a_torus(SOUP.astype(np.uint8), 30)
    assert np.array_equal(later.to_numpy((-35, -25, 70, 51)), expected)


@pytest.mark.parametrize("grid", ["T8,8", "P8,8", "K7*,8", "T0,8"])
def test_a_bounded_grid_comes_back_whole(grid):
    board = np.zeros((8, 7 if "7" in grid else 8), np.uint8)
    board[1:4, 2:5] = GLIDER.to_numpy()
    whole = Pattern.from_array(board, rule=f"B3/S23:{grid}").to_numpy()
    assert np.array_equal(whole, board[:, 2:5] if grid == "T0,8" else board)


def test_a_float_counts_as_its_exact_value():
    for count in [2.0**60, 3 * 2.0**70, 2.0**53 + 2, np.float32(2**40), 1234567.0, 0.0]:
        assert GLIDER.advance(count).generation == int(count)
    assert GLIDER.advance(2.5e40).generation == 25 * 10**39


def test_a_universe_runs_on_and_takes_other_patterns():
    soup = Pattern.from_array(SOUP)
    universe = Universe(soup, engine="hash")
    for _ in range(5):
        universe.advance(20)
    later = soup.advance(100, engine="tiles")
    assert (universe.pattern, universe.generation) == (later, 100)
    assert universe.population == later.population
    universe.load(GLIDER)
    universe.advance(4)
    assert (universe.pattern, universe.generation) == (GLIDER.shift(1, 1), 4)


def test_a_pasted_text_gives_the_pattern_that_is_picked():
    post = "Two:\n[code]bo$2bo$3o![/code]\n[code]3o![/code]"
    assert [Pattern(post, pick=n) for n in (1, 2)] == [GLIDER, Pattern("3o!")]
    with pytest.raises(ValueError, match=r"2 patterns.*pick="):
        Pattern(post)
    with pytest.warns(UserWarning, match="first of 2"):
        assert Pattern("bo$2bo$3o!\nThen it is:\nx = 3, y = 1\n3o!") == GLIDER


def test_a_released_pickle_opens():
    ash = pickle.loads((Path(__file__).parent / "ash.pickle").read_bytes())
    assert (ash.generation, ash.population) == (1103, 116)
    assert b"gridwright.life._" not in pickle.dumps([ash, ash.bounds])


def test_arrays_and_cells_of_any_kind():
    pairs = np.argwhere(SOUP)[:, ::-1]
    arrays = [SOUP.tolist(), np.asfortranarray(SOUP), SOUP * 256, SOUP * 0.5]
    for array in [*arrays, np.ma.array(np.ones(SOUP.shape), mask=~SOUP)]:
        assert np.array_equal(Pattern.from_array(array).cells(), pairs)
    for cells in [pairs, pairs.astype("u8"), set(map(tuple, pairs)), iter(pairs)]:
        assert np.array_equal(Pattern.from_cells(cells).cells(), pairs)
    assert Pattern.from_array([[1, 1]], corner=(-4, 9)).bounds == (-4, 9, 2, 1)


def test_empty_patterns():
    for empty in [Pattern.from_cells([]), Pattern.from_array(np.zeros((3, 0)))]:
        assert (empty.advance(9).population, empty.bounds) == (0, None)
        assert (empty.to_numpy().shape, empty.cells().shape) == ((0, 0), (0, 2))
        assert empty._repr_png_().startswith(b"\x89PNG")
        assert pickle.loads(pickle.dumps(empty)).population == 0


@pytest.mark.parametrize("count", [10**30, 1e30, "10^30"])
def test_numbers_past_64_bits(count):
    far = pickle.loads(pickle.dumps(GLIDER.advance(count)))
    assert (far.generation, far.bounds) == (10**30, (10**30 // 4, 10**30 // 4, 3, 3))
    assert np.array_equal(far.to_numpy(), GLIDER.to_numpy())
    assert not GLIDER.to_numpy(far.bounds).any()


@pytest.mark.parametrize("text", ["bo$2bo$3o!", "3o!", "2o$o!", "o!", "b2o$2o$bo!"])
def test_info_is_the_commands(command, tmp_path, text):
    Pattern(text).write(tmp_path / "it.rle")
    report = command("life", "info", tmp_path / "it.rle", "-g", 50, "--json").stdout
    info = json.loads(json.dumps(Pattern(text).info(50)._asdict()))
    assert info == {field: json.loads(report).get(field) for field in info}


@pytest.mark.parametrize("name", ["it.rle", "it.mc", "it.rle.gz"])
def test_files_keep_everything(tmp_path, name):
    pattern = Pattern("#N Flyer\nbo$2bo$3o!").with_rule("B36/S23").advance(41)
    pattern.write(tmp_path / name)
    again = Pattern.read(str(tmp_path / name))
    assert (again.name, again.rule, again.generation) == ("Flyer", "B36/S23", 41)
    assert again.to_rle() == pattern.to_rle()


def test_losses_are_warned_of(tmp_path):
    with pytest.warns(UserWarning, match="drops the position, generation"):
        GLIDER.advance(4).write(tmp_path / "it.cells")
    with pytest.warns(UserWarning, match="drops the rule, states"):
        Pattern("x = 2, y = 1, rule = LifeHistory\nAB!").write(tmp_path / "it.cells")


def test_file_errors_name_the_file(tmp_path):
    path = tmp_path / "absent" / "it.rle"
    for call in [Pattern.read, GLIDER.write]:
        with pytest.raises(FileNotFoundError) as caught:
            call(path)
        assert caught.value.filename == str(path)
    (tmp_path / "bad.rle").write_text("what is this?")
    with pytest.raises(ValueError, match=r"bad\.rle: line 1"):
        Pattern.read(tmp_path / "bad.rle")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: GLIDER.advance(-1), "whole number"),
        (lambda: GLIDER.advance(1.5), "whole number"),
        (lambda: GLIDER.advance(2**1024), "below 2"),
        (lambda: GLIDER.advance(1, engine="steam"), "auto, tiles, hash"),
        (lambda: GLIDER.populations(5, 0), "at least one generation"),
        (lambda: GLIDER.with_rule("B9"), "B9"),
        (lambda: GLIDER.write("it.doc"), "cannot tell the format"),
        (lambda: GLIDER.to_numpy((0, 0, -1, 1)), "negative"),
        (lambda: GLIDER.to_png((0, 0, -1, 1)), "at least one cell"),
        (lambda: GLIDER.to_png((0, 0, 0, 1)), "at least one cell"),
        (lambda: GLIDER.advance(10**30).cells(), "from the origin"),
        (lambda: Pattern.from_array([[np.nan]]), "NaN"),
        (lambda: Pattern.from_array([[1]], corner=(2**62, 0)), "from the origin"),
        (lambda: Pattern.from_cells([(0.5, 1)]), "pairs of integers"),
        (lambda: Pattern.from_cells([(2**64 - 1, 2**64 - 1)]), "from the origin"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_memory_limits():
    with pytest.raises(MemoryError):
        Pattern.from_array(SOUP).advance(1000, memory=1000)
    with pytest.raises(MemoryError):
        GLIDER.to_numpy((0, 0, 2**30, 2**30))
    with pytest.raises(MemoryError):
        GLIDER.populations(10**18)
