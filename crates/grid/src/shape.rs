//! A grid's size, and its division into strips: rows of tiles, the unit of work for a thread.

use std::ops::Range;

use rayon::prelude::*;

use crate::{TILE_SIZE, TileRows};

/// The size of a grid, in cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Shape {
    /// Cells from west to east.
    pub width: usize,
    /// Cells from north to south.
    pub height: usize,
}

impl Shape {
    /// How many cells there are.
    pub fn cells(self) -> u64 {
        self.width as u64 * self.height as u64
    }

    /// The tiles in a strip, and the words in a row.
    #[inline(always)]
    pub fn across(self) -> usize {
        self.width.div_ceil(TILE_SIZE)
    }

    /// How many strips there are.
    #[inline(always)]
    pub fn strips(self) -> usize {
        self.height.div_ceil(TILE_SIZE)
    }

    /// The rows of a strip. The last strip may have fewer than 64.
    #[inline(always)]
    pub fn rows_of(self, strip: usize) -> Range<usize> {
        strip * TILE_SIZE..self.height.min((strip + 1) * TILE_SIZE)
    }

    /// How many columns and rows of a tile lie inside the grid.
    #[inline(always)]
    pub fn extent(self, column: usize, strip: usize) -> (usize, usize) {
        (TILE_SIZE.min(self.width - column * TILE_SIZE), self.rows_of(strip).len())
    }

    /// The cells of a tile that lie inside the grid.
    #[inline(always)]
    pub fn inside(self, column: usize, strip: usize) -> TileRows {
        let (width, height) = self.extent(column, strip);
        let mut rows = [u64::MAX >> (TILE_SIZE - width); TILE_SIZE];
        rows[height..].fill(0);
        rows
    }

    /// How many threads are worth waking for a grid of this size.
    pub fn threads(self) -> usize {
        if self.cells() < 1 << 19 { 1 } else { rayon::current_num_threads() }
    }

    /// Does `work` on each part of a grid of this size, on all threads that it is worth.
    pub fn share<P: Send, T: Send, C: FromIterator<T> + FromParallelIterator<T>>(
        self,
        parts: impl IntoIterator<Item = P>,
        work: impl Fn(P) -> T + Send + Sync,
    ) -> C {
        if self.threads() == 1 {
            parts.into_iter().map(work).collect()
        } else {
            Vec::from_iter(parts).into_par_iter().with_max_len(1).map(work).collect()
        }
    }
}
