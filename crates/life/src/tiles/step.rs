//! One tile through one pass: gather a block, advance it, and note what changed.

use std::ops::{BitOr, Range};

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use gridwright_grid::simd;

use super::boundary::within;
use super::pass::PassKind;
use super::{EVERY_ROW, MARGIN, Slot, TILE_SIZE, Tile, TileRows, corner};
use crate::automaton::BlockKernel;
use crate::kernel::{self, load, occupied, occupied_rows, store};
use crate::patch::low_bits;
use crate::rule::Topology;

/// How much of each neighbour a block holds.
pub const STRIP: usize = 2 * MARGIN;
const EVERY_COLUMN: u64 = low_bits(TILE_SIZE as u32);

/// Where a tile differs from two passes ago: a bit for each row, and one for each column.
#[derive(Clone, Copy, Default)]
pub struct Change {
    pub rows: u64,
    pub columns: u64,
}

/// What all the steps of a pass read.
pub struct Steps<'a, K> {
    pub kernel: &'a K,
    pub topology: Option<&'a Topology>,
    pub kind: PassKind,
    pub buffer: usize,
    pub tiles: &'a [Tile],
    pub cells: &'a [TileRows],
    pub stale: &'a [u64],
}

impl<K: BlockKernel> Steps<'_, K> {
    #[inline(always)]
    pub fn step<S: Simd>(
        &self,
        simd: S,
        slot: Slot,
        block: &mut K::Block,
        out: &mut [TileRows],
    ) -> Change {
        let (tile, stale) = (&self.tiles[slot as usize], self.stale[slot as usize]);
        let lanes = S::u64s::LEN;
        let first = stale.trailing_zeros() as usize / lanes * lanes;
        let end = (stale.ilog2() as usize + 1).next_multiple_of(lanes);
        // A short pass leaves the rows this much lower in the block.
        let lag = MARGIN - self.kind.generations;

        for plane in 0..self.kernel.planes() {
            self.gather(simd, slot, plane, K::rows(block, plane));
        }
        match self.topology {
            None => {
                let wanted = first + lag..end + lag;
                self.kernel.advance(simd, block, wanted, self.kind.generations, self.kind.odd);
            }
            Some(topology) => simd.vectorize(
                #[inline(always)]
                || self.advance_bounded(simd, topology, tile, block, first + lag..end + lag),
            ),
        }

        let (mut rows, mut columns) = (0, S::u64s::splat(simd, 0));
        for (plane, out) in out[..self.kernel.planes()].iter_mut().enumerate() {
            let (block, mut at) = (K::rows(block, plane), first);
            while at < end.min(TILE_SIZE) {
                let new =
                    (load(simd, &block[at + lag.min(MARGIN)..]) >> MARGIN as u32) & EVERY_COLUMN;
                let difference = new ^ load(simd, &out.0[at..]);
                store(simd, new, &mut out.0[at..]);
                rows |= occupied(simd, difference) << at;
                columns |= difference;
                at += lanes;
            }
        }
        Change { rows, columns: columns.as_slice().iter().fold(0, |all, lane| all | lane) }
    }

    #[inline(always)]
    fn gather<S: Simd>(&self, simd: S, slot: Slot, plane: usize, block: &mut [u64]) {
        let rows = |slot: Slot| &self.cells[slot as usize * self.kernel.planes() + plane].0;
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

impl BitOr for Change {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self { rows: self.rows | other.rows, columns: self.columns | other.columns }
    }
}

impl Change {
    pub fn between(old: &TileRows, new: &TileRows) -> Self {
        let differences: [u64; TILE_SIZE] = std::array::from_fn(|row| old.0[row] ^ new.0[row]);
        let rows = dispatch!(simd::level(), simd => occupied_rows(simd, &differences));
        Self { rows, columns: differences.iter().fold(0, |columns, row| columns | row) }
    }

    /// The stale rows that this change on `buffer` makes in its own tile, and in the neighbours
    /// that read it.
    #[inline]
    pub fn reach(self, buffer: usize) -> (u64, [u64; 3]) {
        let strip = low_bits(STRIP as u32);
        // Where the changed rows fall in each reader's block.
        let (own, vertical, strip) = match buffer {
            0 => (self.rows, self.rows << TILE_SIZE, strip),
            _ => {
                (self.rows << STRIP, self.rows >> (TILE_SIZE - STRIP), strip << (TILE_SIZE - STRIP))
            }
        };
        // Row `i` of a tile comes from rows `i..=i + STRIP` of its block.
        let spread = |rows: u64| {
            let spread = [1, 2, 4, 8].iter().fold(rows, |rows, step| rows | rows >> step);
            (spread | rows >> STRIP) & EVERY_ROW
        };
        let (own, vertical) = (spread(own), spread(vertical));
        let sideways = if self.columns & strip == 0 { 0 } else { u64::MAX };
        (own, [own & sideways, vertical, vertical & sideways])
    }
}
