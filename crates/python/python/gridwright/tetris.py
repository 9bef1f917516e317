"""The best drop of a piece, when every block then falls and each full row clears."""

from collections.abc import Sequence
from typing import NamedTuple

from numpy.typing import ArrayLike

from gridwright import _arrays, _native

__all__ = ["Placement", "best", "rank"]


class Placement(NamedTuple):
    """Where a piece is dropped, and what that scores. Places count from 0."""

    points: int
    """How many rows clear."""
    piece: str
    """One of I, J, L, O, S, T and Z."""
    rotation: int
    """Degrees clockwise. At 0 a piece lies flat, and J, L and T point up."""
    column: int
    """The leftmost column that the piece covers."""
    cells: list[tuple[int, int]]
    """Where its blocks land: each one's column, and its row from the floor."""


def best(board: ArrayLike, piece: str | int | None = None) -> Placement:
    """Return the drop that clears the most rows.

    Args:
        board: The top row first: a 2-D array in which 0 is empty, or text or a list of
            lines with `.` for empty and `#` for a block.
        piece: A letter, or the contest's number from 1 to 7. The default is any piece.
    """
    return rank(board, piece, top=1)[0]


def rank(
    board: ArrayLike, piece: str | int | None = None, *, top: int = 10
) -> list[Placement]:
    """Return the `top` distinct drops, the best first. See `best` for the arguments."""
    if isinstance(board, Sequence) and all(isinstance(row, str) for row in board[:1]):
        board = board if isinstance(board, str) else "\n".join(map(str, board))
    else:
        board = _arrays.filled(board) != 0
    drops = _native.rank(board, None if piece is None else str(piece), top)
    return [Placement(*drop) for drop in drops]
