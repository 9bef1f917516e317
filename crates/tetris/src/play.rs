//! A placement played out. No board is copied: a cell after gravity follows from its column's
//! count, so a window on a huge board costs only its own cells.

use crate::{Board, Placement, Stage};

/// What is in a cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Cell {
    /// Nothing.
    Empty,
    /// One of the board's blocks.
    Block,
    /// One of the board's blocks, in a row that gravity has filled.
    Clearing,
    /// One of the piece's blocks.
    Piece,
}

/// A board with a piece dropped on it. Rows count from the floor, and columns from the left.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Play<'a> {
    pub(crate) board: &'a Board,
    pub(crate) placement: Placement,
    landed: [(usize, usize); 4],
}

impl<'a> Play<'a> {
    /// Drops the piece from above the board. The placement must be one of this board's.
    pub fn new(board: &'a Board, placement: Placement) -> Self {
        let cells = placement.rotation.cells().map(|(x, y)| (placement.column + x, y));
        let rest = cells.iter().map(|&(x, y)| top(board, x).saturating_sub(y)).fold(0, usize::max);
        Self { board, placement, landed: cells.map(|(x, y)| (x, y + rest)) }
    }

    /// The column and row of each of the piece's blocks before gravity, perhaps above the board.
    pub fn landed(&self) -> [(usize, usize); 4] {
        self.landed
    }

    /// The columns that the clear leaves empty. Another point needs a block more in each of them.
    pub fn limiting_columns(&self) -> impl Iterator<Item = usize> {
        (0..self.board.width()).filter(|&x| self.is_limiting(x))
    }

    pub(crate) fn is_limiting(&self, x: usize) -> bool {
        self.cell(Stage::Clear, x, 0) == Cell::Empty
    }

    /// What is in column `x` and row `y` after `stage`.
    pub fn cell(&self, stage: Stage, x: usize, y: usize) -> Cell {
        let (blocks, points) = (self.board.columns().count(x), self.placement.points);
        match stage {
            Stage::Drop if self.landed.contains(&(x, y)) => Cell::Piece,
            Stage::Drop if self.board.has_block(x, y) => Cell::Block,
            Stage::Gravity if y < blocks.min(points) => Cell::Clearing,
            Stage::Gravity if y < blocks => Cell::Block,
            Stage::Gravity if y < blocks + self.placement.blocks_in(x) => Cell::Piece,
            Stage::Drop | Stage::Gravity => Cell::Empty,
            Stage::Clear => self.cell(Stage::Gravity, x, y + points),
        }
    }
}

/// The row above the highest block of column `x`.
pub(crate) fn top(board: &Board, x: usize) -> usize {
    (0..board.height()).rfind(|&y| board.has_block(x, y)).map_or(0, |y| y + 1)
}
