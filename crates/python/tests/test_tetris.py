import json
from pathlib import Path

import numpy as np
import pytest

from gridwright import tetris

BOARD = Path(__file__).parents[3] / "samples/board.txt"


@pytest.mark.parametrize("piece", [*"IJLOSTz", 3])
def test_best_is_the_commands(command, piece):
    report = json.loads(command("tetris", "best", BOARD, "-p", piece, "--json").stdout)
    cells = [(x - 1, y - 1) for x, y in report["cells"]]
    drop = (report["points"], report["piece"], report["rotation"], report["column"] - 1)
    text = BOARD.read_text()
    array = np.array([list(row) for row in text.split()]) == "#"
    for board in [text, text.split(), array, (7 * array).tolist(), array.copy("F")]:
        assert tetris.best(board, piece) == (*drop, cells)


def test_rank_puts_the_best_first():
    text = BOARD.read_text()
    points = [drop.points for drop in tetris.rank(text, top=40)]
    assert len(points) == 40
    assert points == sorted(points, reverse=True)
    assert points[0] == max(tetris.best(text, piece).points for piece in "IJLOSTZ")
    with pytest.raises(ValueError, match="from 1 to 100000"):
        tetris.rank(text, top=10**12)


@pytest.mark.parametrize(
    ("board", "piece", "message"),
    [
        ("..#", "Q", "expected a piece"),
        ("..#\n.?.", "T", "line 2"),
        ([], "T", "empty"),
        (np.zeros((4, 1)), "T", "only piece I"),
    ],
)
def test_refusals(board, piece, message):
    with pytest.raises(ValueError, match=message):
        tetris.best(board, piece)
