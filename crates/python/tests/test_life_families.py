import pickle

import numpy as np
import pytest

from gridwright import life
from gridwright.life import Pattern

COUNTER = """@RULE Counter
@TABLE
n_states:4
neighborhood:oneDimensional
symmetries:none
1,0,0,2
2,0,0,3
"""


def brians_brain(cells):
    live = (cells == 1).astype(int)
    shifts = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)]
    near = sum(np.roll(live, shift, (0, 1)) for shift in shifts)
    return np.where(cells == 0, near == 2, (cells + 1) % 3)


@pytest.mark.parametrize("dtype", [np.uint8, np.int64, np.float32])
def test_states_go_through_arrays(dtype):
    cells = np.random.default_rng(1).choice(3, (40, 70), p=[0.7, 0.2, 0.1])
    pattern = Pattern.from_array(cells.astype(dtype), rule="/2/3:T70,40").advance(9)
    for _ in range(9):
        cells = brians_brain(cells)
    assert np.array_equal(pattern.to_numpy(), cells)
    assert pattern.states == {state: (cells == state).sum() for state in (1, 2)}
    assert pattern.population == np.count_nonzero(cells)


@pytest.mark.parametrize("state", [3, 256, -1, 1.5])
def test_an_array_holds_only_the_rules_states(state):
    with pytest.raises(ValueError, match="state"):
        Pattern.from_array([[1, state]], rule="/2/3")


def test_a_history_pattern_keeps_its_marks():
    blinker = Pattern("x = 3, y = 1, rule = LifeHistory\nACA!").advance()
    assert (blinker.population, blinker.states) == (3, {1: 2, 2: 2, 3: 1})
    assert blinker.to_numpy().tolist() == [[0, 1, 0], [2, 3, 2], [0, 1, 0]]
    assert blinker.info().apgcode == "xp2_7"
    assert blinker.with_rule("Life") == Pattern("3o!").advance()
    assert blinker.set(9, 9, 4).shift(1, 0).get(10, 9) == 4
    assert blinker.colors[1] == (0, 255, 0)
    assert Pattern("o!").colors is None


def test_a_rule_file_is_found_and_travels_in_a_pickle(tmp_path):
    path = tmp_path / "Counter.rule"
    path.write_text(COUNTER)
    text = "x = 1, y = 1, rule = Counter\nA!"
    with pytest.raises(ValueError, match=r"Counter\.rule is not in"):
        Pattern(text)
    pattern = Pattern(text, rules=tmp_path)
    assert pattern == Pattern.from_rle(text, rules=[str(tmp_path)])
    assert pattern == Pattern.from_cells([(0, 0)], rule=str(path))
    pattern.write(tmp_path / "cell.rle")
    assert pattern == Pattern.read(tmp_path / "cell.rle")
    stored = pickle.dumps(pattern)
    path.unlink()
    assert pickle.loads(stored).advance(2).states == {3: 1}


def test_boards_refuse_other_families():
    with pytest.raises(ValueError, match="two-state"):
        life.step(np.zeros((4, 4), bool), 1, rule="/2/3")
