//! The tiles that the next pass has to step, as a bit for each.
//!
//! Which neighbours a change reaches is anyone's guess, so on a soup's few tiles nothing branches
//! on it.

use fearless_simd::prelude::*;
use fearless_simd::{mask32x16, u32x16};

use crate::ash::cell::Rectangle;
use crate::ash::tile::{ABSENT, Change, Place, PlaceRange, TILE_LANES};

const LANES: usize = 16;

#[derive(Debug, Clone, Default)]
pub struct Agenda(Vec<u64>);

impl Agenda {
    /// Empties it, for a board with no tile but the absent one.
    pub fn reset(&mut self) {
        self.0.clear();
        self.make_room(1);
    }

    pub fn make_room(&mut self, tiles: usize) {
        self.0.resize(tiles.max(MAX_CALLED).div_ceil(64), 0);
    }

    /// The length of a list that [`take`](Self::take) can write to.
    pub fn room(&self) -> usize {
        64 * self.0.len() + LANES
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    #[inline(always)]
    pub fn add(&mut self, tile: u32) {
        self.0[tile as usize / 64] |= u64::from(tile != ABSENT) << (tile % 64);
    }

    #[inline(always)]
    pub fn add_all<S: Simd>(&mut self, Calls { tiles: [a, b, c, d], .. }: Calls<S>) {
        let any =
            |bits: u32x16<S>| u64::from(bits.as_slice().iter().fold(0, |any, bits| any | bits));
        self.0[0] |= (any(a) | any(b) << 32) & !(1 << ABSENT);
        self.0[1] |= any(c) | any(d) << 32;
    }

    /// Moves the tiles to `list` in order, with the absent one after them, and counts them.
    #[inline(always)]
    pub fn take<S: Simd>(&mut self, simd: S, list: &mut [u32]) -> usize {
        let (lanes, mut count) = (u32x16::from_fn(simd, |lane| lane as u32), 0);
        for (at, word) in self.0.iter_mut().enumerate().filter(|(_, word)| **word != 0) {
            let (word, list) = (std::mem::take(word), &mut list[count..count + 64 + LANES]);
            for first in [0, LANES, 2 * LANES, 3 * LANES] {
                let before = (word & !(u64::MAX << first)).count_ones() as usize;
                let tiles = lanes + (64 * at + first) as u32;
                let chosen = tiles.compress(mask32x16::from_bitmask(simd, word >> first));
                chosen.store_slice(&mut list[before..before + LANES]);
            }
            count += word.count_ones() as usize;
        }
        list[count] = ABSENT;
        count
    }
}

/// How many of a board's first tiles [`Calls`] can hold.
pub const MAX_CALLED: usize = 128;

/// The tiles that see some changes, in registers.
pub struct Calls<S: Simd> {
    /// A vector for each 32 tiles, with their bits in any lane.
    tiles: [u32x16<S>; MAX_CALLED / 32],
    range: PlaceRange<S>,
    /// The lanes in which a place has been out of the range.
    surprises: mask32x16<S>,
}

impl<S: Simd> Calls<S> {
    #[inline(always)]
    pub fn new(simd: S, hull: Rectangle) -> Self {
        let (range, surprises) = (PlaceRange::new(simd, hull), mask32x16::from_bitmask(simd, 0));
        Self { tiles: [u32x16::splat(simd, 0); _], range, surprises }
    }

    #[inline(always)]
    pub fn add(&mut self, simd: S, place: &Place, change: Change) {
        let (place, seen) = (place.lanes(simd), change.seen_by(simd));
        self.surprises |= seen & self.range.excludes(place);
        let chosen = seen & mask32x16::from_bitmask(simd, TILE_LANES);
        let (bits, groups) = (u32x16::splat(simd, 1) << (place & 31), place >> 5);
        for (group, called) in (0..).zip(&mut self.tiles) {
            *called = (chosen & groups.simd_eq(group)).select(*called | bits, *called);
        }
    }

    /// Whether a change lies outside the hull, or is seen where there is no tile.
    #[inline(always)]
    pub fn needs_room(&self) -> bool {
        self.surprises.any_true()
    }
}
