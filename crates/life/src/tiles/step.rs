//! One tile through one pass: gather a block, advance it, and note what changed.

use std::ops::{BitOr, Range};

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use gridwright_grid::simd;

use super::{EVERY_ROW, MARGIN, Slot, TILE_SIZE, Tile, TileRows, corner, within};
use crate::automaton::BlockKernel;
use crate::kernel::{self, load, occupied, occupied_rows, span, store};
use crate::patch::low_bits;
use crate::rule::Topology;

/// How much of each neighbour a block holds.
pub const STRIP: usize = 2 * MARGIN;
const EVERY_COLUMN: u64 = low_bits(TILE_SIZE as u32);

/// Where a tile differs from two passes ago: a bit for each row, and one for each column. A step
/// tells only of the strip of columns that its neighbours read, as a whole.
#[derive(Clone, Copy, Default)]
pub struct Change {
    pub rows: u64,
    pub columns: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct PassKind {
    pub generations: usize,
    /// Whether the kernel has to start with its circuit for odd generations.
    pub odd: bool,
}

/// What all the steps of a pass read.
pub struct Steps<'a, K> {
    pub kernel: &'a K,
    pub topology: Option<&'a Topology>,
    pub kind: PassKind,
    pub buffer: usize,
    pub tiles: &'a [Tile],
    pub cells: &'a [TileRows],
}

impl<K: BlockKernel> Steps<'_, K> {
    /// Fills `block` with a tile and its neighbours' strips.
    #[inline(always)]
    pub fn gather<S: Simd>(&self, simd: S, slot: Slot, block: &mut K::Block) {
        for plane in 0..self.kernel.planes() {
            self.gather_plane(simd, slot, plane, K::rows(block, plane));
        }
    }

    /// Works out the `stale` rows of a tile in its block.
    #[inline(always)]
    pub fn advance<S: Simd>(&self, simd: S, slot: Slot, stale: u64, block: &mut K::Block) {
        let PassKind { generations, odd } = self.kind;
        let Range { start, end } = span(stale);
        let wanted = start + self.lag()..end + self.lag();
        match self.topology {
            None => self.kernel.advance(simd, block, wanted, generations, odd),
            Some(topology) => simd.vectorize(
                #[inline(always)]
                || self.advance_bounded(simd, topology, &self.tiles[slot as usize], block, wanted),
            ),
        }
    }

    /// Copies the stale rows of a tile from its block to `out`.
    #[inline(always)]
    pub fn write<S: Simd>(
        &self,
        simd: S,
        stale: u64,
        block: &mut K::Block,
        out: &mut [TileRows],
    ) -> Change {
        let none = S::u64s::splat(simd, 0);
        let (mut rows, mut columns) = (0, none);
        // A few wide vectors are all visited, since no loop over the stale ones could be predicted.
        let Range { start, end } = if S::u64s::LEN == 8 { 0..TILE_SIZE } else { span(stale) };
        let vectors = start / S::u64s::LEN..end.min(TILE_SIZE).div_ceil(S::u64s::LEN);
        for (plane, out) in out[..self.kernel.planes()].iter_mut().enumerate() {
            let (block, mut changed) = (&K::rows(block, plane)[self.lag()..][..TILE_SIZE], 0);
            for vector in vectors.clone().rev() {
                let at = vector * S::u64s::LEN;
                let (old, new) =
                    (load(simd, &out[at..]), load(simd, &block[at..]) >> MARGIN as u32);
                let is_stale = S::mask64s::from_bitmask(simd, stale >> at);
                let difference = is_stale.select((new ^ old) & EVERY_COLUMN, none);
                store(simd, old ^ difference, &mut out[at..]);
                changed = changed << S::u64s::LEN | occupied(simd, difference);
                columns |= difference;
            }
            rows |= changed << (vectors.start * S::u64s::LEN);
        }
        let strip = strip_read(1 - self.buffer);
        Change { rows, columns: if occupied(simd, columns & strip) == 0 { 0 } else { strip } }
    }

    /// A short pass leaves the rows this much lower in the block.
    #[inline(always)]
    fn lag(&self) -> usize {
        MARGIN.saturating_sub(self.kind.generations)
    }

    #[inline(always)]
    fn gather_plane<S: Simd>(&self, simd: S, slot: Slot, plane: usize, block: &mut [u64]) {
        let rows = |slot: Slot| &self.cells[slot as usize * self.kernel.planes() + plane];
        let [beside, vertical, diagonal] = self.tiles[slot as usize].neighbours[self.buffer];
        let (own, beside, vertical, diagonal) =
            (rows(slot), rows(beside), rows(vertical), rows(diagonal));
        if self.buffer == 0 {
            let (upper, lower) = block[..kernel::BLOCK_SIZE].split_at_mut(TILE_SIZE);
            join(simd, upper, own, beside, 0);
            join(simd, lower, vertical, diagonal, 0);
        } else {
            const SKIPPED: usize = TILE_SIZE - STRIP;
            let (upper, lower) = block[..kernel::BLOCK_SIZE].split_at_mut(STRIP);
            join(simd, upper, &diagonal[SKIPPED..], &vertical[SKIPPED..], SKIPPED);
            join(simd, lower, beside, own, SKIPPED);
        }
    }

    /// Advances a block and clears what lies off the grid: at the end, or at a wall, after
    /// every generation.
    #[inline(always)]
    fn advance_bounded<S: Simd>(
        &self,
        simd: S,
        topology: &Topology,
        tile: &Tile,
        block: &mut K::Block,
        wanted: Range<usize>,
    ) {
        let (x, y) = corner(tile.key, 1 - self.buffer);
        let (x, y) = (x - MARGIN as i64, y - MARGIN as i64);
        let (columns, rows) = (within(topology.columns(), x), within(topology.rows(), y));
        let (PassKind { generations, odd }, at_edge) = (self.kind, columns & rows != u64::MAX);
        let at_once = if at_edge && topology.is_walled() { 1 } else { generations };
        for done in (at_once..=generations).step_by(at_once) {
            let wanted = wanted.start..wanted.end + 2 * (generations - done);
            self.kernel.advance(simd, block, wanted, at_once, odd ^ ((done - at_once) % 2 == 1));
            for plane in (0..self.kernel.planes()).filter(|_| at_edge) {
                for (index, row) in
                    K::rows(block, plane)[..kernel::BLOCK_SIZE].iter_mut().enumerate()
                {
                    *row &= if rows >> done >> index & 1 == 1 { columns } else { 0 };
                }
            }
        }
    }
}

/// Fills `out` with two tiles side by side, less the first `skipped` columns.
#[inline(always)]
fn join<S: Simd>(simd: S, out: &mut [u64], west: &[u64], east: &[u64], skipped: usize) {
    for at in (0..out.len()).step_by(S::u64s::LEN) {
        let west = load(simd, &west[at..]) >> skipped as u32;
        let east = load(simd, &east[at..]) << (TILE_SIZE - skipped) as u32;
        store(simd, west | east, &mut out[at..]);
    }
}

/// The columns of a tile on `buffer` that the neighbour beside it reads.
#[inline(always)]
fn strip_read(buffer: usize) -> u64 {
    low_bits(STRIP as u32) << (buffer * (TILE_SIZE - STRIP))
}

impl BitOr for Change {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self { rows: self.rows | other.rows, columns: self.columns | other.columns }
    }
}

impl Change {
    pub fn between(old: &TileRows, new: &TileRows) -> Self {
        dispatch!(simd::level(), simd => {
            let mut differences = *old;
            differences.iter_mut().zip(new).for_each(|(row, new)| *row ^= new);
            let columns = differences.iter().fold(0, |columns, row| columns | row);
            Self { rows: occupied_rows(simd, &differences), columns }
        })
    }

    /// The stale rows that this change on `buffer` makes in its own tile, and in the neighbours
    /// that read it.
    #[inline]
    pub fn reach(self, buffer: usize) -> (u64, [u64; 3]) {
        // Row `i` of a tile comes from rows `i..=i + STRIP` of its block.
        let spread = [1, 2, 4, 8].iter().fold(self.rows, |rows, step| rows | rows << step);
        let spread = spread | self.rows << STRIP;
        let (own, vertical) = match buffer {
            0 => (spread >> STRIP, spread << (TILE_SIZE - STRIP) & EVERY_ROW),
            _ => (spread & EVERY_ROW, spread >> TILE_SIZE),
        };
        let sideways = if self.columns & strip_read(buffer) == 0 { 0 } else { u64::MAX };
        (own, [own & sideways, vertical, vertical & sideways])
    }
}
