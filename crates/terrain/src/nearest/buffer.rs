//! The distances of one block, which stay in the cache while they are written out of order.

use std::ops::Range;

use gridwright_grid::{BitGrid, TILE_SIZE};

use super::block::{BLOCK, Block};
use super::layout::LANES;

#[derive(Debug)]
pub struct Buffer {
    distances: Vec<[f32; LANES]>,
    /// For each row, the cells that are still to be measured.
    pending: Vec<[u64; BLOCK / TILE_SIZE]>,
}

impl Buffer {
    pub fn new(rows: usize) -> Self {
        let rows = rows.min(BLOCK);
        Self {
            distances: vec![[0.0; LANES]; rows * BLOCK / LANES],
            pending: vec![[0; BLOCK / TILE_SIZE]; rows],
        }
    }

    /// Makes the cells of a block that are not in a set pending.
    pub fn begin(&mut self, Block { xs, ys }: &Block, set: &BitGrid) {
        for (column, bits) in words(xs) {
            for y in ys.clone() {
                *self.pending(column * TILE_SIZE, y) =
                    bits & !set.strip(y / TILE_SIZE)[column].rows()[y % TILE_SIZE];
            }
        }
    }

    /// The word that holds a cell.
    #[inline(always)]
    pub fn pending(&mut self, x: usize, y: usize) -> &mut u64 {
        &mut self.pending[y % BLOCK][x % BLOCK / TILE_SIZE]
    }

    pub fn is_done(&self, Block { xs, ys }: &Block) -> bool {
        let rows = &self.pending[ys.start % BLOCK..][..ys.len()];
        words(xs).all(|(column, bits)| rows.iter().all(|row| row[column % row.len()] & bits == 0))
    }

    #[inline(always)]
    pub fn vector(&mut self, x: usize, y: usize) -> &mut [f32; LANES] {
        &mut self.distances[(y % BLOCK * BLOCK + x % BLOCK) / LANES]
    }

    /// Some columns of a row of the map.
    pub fn row(&self, xs: &Range<usize>, y: usize) -> &[f32] {
        &self.distances.as_flattened()[y % BLOCK * BLOCK + xs.start % BLOCK..][..xs.len()]
    }
}

/// Whether all cells of a block are set.
pub fn is_within(set: &BitGrid, Block { xs, ys }: &Block) -> bool {
    (ys.start / TILE_SIZE..ys.end.div_ceil(TILE_SIZE)).all(|strip| {
        let rows =
            ys.start.saturating_sub(strip * TILE_SIZE)..TILE_SIZE.min(ys.end - strip * TILE_SIZE);
        words(xs).all(|(column, bits)| {
            let tile = &set.strip(strip)[column];
            let is_full = || tile.rows()[rows.clone()].iter().all(|row| row & bits == bits);
            tile.uniform().unwrap_or_else(is_full)
        })
    })
}

/// The words of a row that hold some columns, each with the bits that do.
fn words(xs: &Range<usize>) -> impl Iterator<Item = (usize, u64)> {
    (xs.start / TILE_SIZE..xs.end.div_ceil(TILE_SIZE)).map(|column| {
        let (first, end) = (column * TILE_SIZE, (column + 1) * TILE_SIZE);
        (
            column,
            u64::MAX << xs.start.saturating_sub(first) & u64::MAX >> end.saturating_sub(xs.end),
        )
    })
}
