//! A block whose cells have several bits. Each plane is laid out like a [`Block`], and its good
//! cells slide up in the same way.

use std::ops::Range;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use gridwright_grid::simd;

use crate::kernel::{BLOCK_SIZE, Block, Kernel, load, store};
use crate::rule::MAX_PLANES;

/// One bit of every cell, with room for a vector to start past the last row.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Plane(pub [u64; BLOCK_SIZE + 16]);

impl Plane {
    pub const EMPTY: Self = Self([0; _]);
}

pub struct PlaneBlock {
    /// Those that the rule has no use for stay empty.
    pub(super) planes: [Plane; MAX_PLANES],
    /// The cells that count as neighbours, for the two-state kernel.
    pub(super) live: Block,
}

impl Default for PlaneBlock {
    fn default() -> Self {
        Self { planes: [Plane::EMPTY; _], live: Block::default() }
    }
}

impl PlaneBlock {
    /// A vector of rows from each of the first `N` planes.
    #[inline(always)]
    pub(super) fn load<S: Simd, const N: usize>(&self, simd: S, row: usize) -> [S::u64s; N] {
        let mut cells = [S::u64s::splat(simd, 0); N];
        for (cells, plane) in cells.iter_mut().zip(&self.planes) {
            *cells = load(simd, &plane.0[row..]);
        }
        cells
    }

    #[inline(always)]
    pub(super) fn store<S: Simd, const N: usize>(
        &mut self,
        simd: S,
        cells: [S::u64s; N],
        row: usize,
    ) {
        for (&cells, plane) in cells.iter().zip(&mut self.planes) {
            store(simd, cells, &mut plane.0[row..]);
        }
    }
}

/// The generations that a block is to take, and the rows that matter in each.
pub struct Sweep {
    /// A bit for each row that has cells which can affect `wanted`. There is one at least.
    pub occupied: u64,
    pub wanted: Range<usize>,
    pub generations: usize,
    pub odd: bool,
}

impl Sweep {
    /// The rows that must be right after `done` generations.
    #[inline(always)]
    fn needed(&self, done: usize) -> Range<usize> {
        self.wanted.start..self.wanted.end + 2 * (self.generations - done)
    }

    /// Those of them that may have cells, or have just had. They start at a multiple of `lanes`.
    #[inline(always)]
    pub fn rows(&self, done: usize, lanes: usize) -> Range<usize> {
        let needed = self.needed(done);
        let top =
            (self.occupied.trailing_zeros() as usize).saturating_sub(2 * done).max(needed.start);
        top - top % lanes..needed.end.min(self.occupied.ilog2() as usize + 1).min(BLOCK_SIZE)
    }

    /// Takes the `live` cells through generation `done`.
    #[inline(never)]
    pub fn step(&self, kernel: &Kernel, live: &mut Block, done: usize) {
        let odd = self.odd == (done % 2 == 1);
        dispatch!(simd::level(), simd => kernel.advance(simd, live, self.needed(done), 1, odd));
    }
}
