//! A whole board, at a bit a cell, for when it matters where a piece lands.

use std::io::Read;
use std::str::FromStr;

use gridwright_base::text::TextError;
use gridwright_base::words::Word;
use gridwright_grid::bytes::pack;

use crate::text::RowReader;
use crate::{Columns, Piece, Placement, TooNarrow};

/// The most cells that a [`Board`] can have, counting its rows as multiples of 64 cells.
const MAX_CELLS: u64 = 1 << 32;
const MAX_HEIGHT: usize = 10_000_000;

/// Which cells hold a block.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Board {
    /// Whole words for each row, the top row first.
    bits: Vec<u64>,
    columns: Columns,
}

impl Board {
    /// Reads rows from the top, with `.`, `_` or `0` for an empty cell and `#`, `X`, `1` or a
    /// piece's letter for a block. Any white space separates rows, except between single cells on
    /// one line. Of a drawing by [`Play::lines`](crate::Play::lines), it reads the board before the
    /// drop.
    pub fn read(text: impl Read) -> Result<Self, TextError> {
        let (mut rows, mut board) = (RowReader::new(text), None);
        while let Some(row) = rows.next_row()? {
            board.get_or_insert_with(|| Self::new(row.bytes.len())).add_row(row)?;
        }
        board.ok_or_else(|| TextError::at(1, "the board is empty"))
    }

    /// A board of cells that are true for a block, row after row from the top.
    pub fn from_cells(width: usize, cells: &[bool]) -> Result<Self, TextError> {
        Self::from_rows(cells.chunks(width.max(1)).filter(|_| width > 0))
    }

    /// The same from each row in turn.
    pub fn from_rows<'a>(rows: impl IntoIterator<Item = &'a [bool]>) -> Result<Self, TextError> {
        let (mut board, mut letters) = (None, Vec::new());
        for (line, row) in (1..).zip(rows) {
            letters.clear();
            letters.extend(row.iter().map(|&is_block| if is_block { b'#' } else { b'.' }));
            let board = board.get_or_insert_with(|| Self::new(row.len().max(1)));
            board.add_row(Word { bytes: &letters, line })?;
        }
        board.ok_or_else(|| TextError::at(1, "the board is empty"))
    }

    fn new(width: usize) -> Self {
        Self { bits: Vec::new(), columns: Columns::new(width) }
    }

    fn add_row(&mut self, row: Word) -> Result<(), TextError> {
        self.columns.add_row(row)?;
        let (start, end) = (self.bits.len(), self.bits.len() + self.words_in_row());
        if end as u64 * 64 > MAX_CELLS || self.height() > MAX_HEIGHT {
            let cause = format!("a board has at most {MAX_HEIGHT} rows and {MAX_CELLS} cells");
            return Err(row.error(cause));
        }
        self.bits.resize(end, 0);
        pack(row.bytes, *b"#", *b".", &mut self.bits[start..]).expect("the columns took this row");
        Ok(())
    }

    fn words_in_row(&self) -> usize {
        self.width().div_ceil(64)
    }

    /// How many columns there are.
    pub fn width(&self) -> usize {
        self.columns.width()
    }

    /// How many rows there are.
    pub fn height(&self) -> usize {
        self.columns.rows()
    }

    /// The block counts.
    pub fn columns(&self) -> &Columns {
        &self.columns
    }

    /// Whether there is a block in column `x`, with `y` rows between it and the floor.
    pub fn has_block(&self, x: usize, y: usize) -> bool {
        let word = || self.bits[(self.height() - 1 - y) * self.words_in_row() + x / 64];
        x < self.width() && y < self.height() && word() >> (x % 64) & 1 == 1
    }

    /// The best `count` distinct placements of any of `pieces`, as in [`Columns::rank`].
    pub fn rank(&self, pieces: &[Piece], count: usize) -> Result<Vec<Placement>, TooNarrow> {
        self.columns.rank(pieces, count)
    }

    /// The best placement of each piece that fits, with the most points first.
    pub fn compare_pieces(&self) -> Vec<Placement> {
        let best = Piece::ALL.iter().flat_map(|&piece| self.rank(&[piece], 1)).flatten();
        let mut ranking: Vec<_> = best.collect();
        ranking.sort_by_key(|placement| std::cmp::Reverse(placement.points));
        ranking
    }
}

impl FromStr for Board {
    type Err = TextError;

    /// As [`Board::read`].
    fn from_str(text: &str) -> Result<Self, TextError> {
        Self::read(text.as_bytes())
    }
}
