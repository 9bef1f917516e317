//! The tiles that the next pass has to step.
//!
//! Which neighbours a change reaches is anyone's guess, so nothing here branches on it.

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use super::tile::{ABSENT, Change, Place};

#[derive(Debug, Clone, Default)]
pub struct Agenda {
    /// The first `length` are the tiles, each once.
    tiles: Vec<u32>,
    length: usize,
    is_listed: Vec<bool>,
    /// The first `calls` are tiles to be listed, some of them many times.
    called: Vec<u32>,
    calls: usize,
}

impl Agenda {
    /// Empties it, for a board with no tile but the absent one.
    pub fn reset(&mut self) {
        (self.length, self.calls) = (0, 0);
        self.is_listed.clear();
        self.add_tile();
    }

    /// Makes room for one more tile of the board.
    pub fn add_tile(&mut self) {
        self.is_listed.push(false);
        if self.tiles.len() <= self.is_listed.len() {
            self.tiles.resize(2 * self.is_listed.len(), ABSENT);
        }
    }

    pub fn tiles(&self) -> &[u32] {
        &self.tiles[..self.length]
    }

    pub fn list(&mut self, tile: u32) {
        self.tiles[self.length] = tile;
        self.length += usize::from(!std::mem::replace(&mut self.is_listed[tile as usize], true));
    }

    /// Empties the list, for a pass that has stepped it.
    #[inline(always)]
    pub fn clear(&mut self) {
        self.length = 0;
    }

    #[inline(always)]
    pub fn tick_off(&mut self, tile: u32) {
        self.is_listed[tile as usize] = false;
    }

    /// Notes the tiles that see a change, until they are [listed](Self::list_called).
    #[inline(always)]
    pub fn call<S: Simd>(&mut self, simd: S, place: &Place, change: Change) {
        const LANES: usize = 16;
        if self.called.len() < self.calls + LANES {
            self.called.resize(2 * (self.calls + LANES), ABSENT);
        }
        let seen = change.seen_by(simd);
        let tiles = u32x16::from_slice(simd, &place.around).compress(seen);
        tiles.store_slice(&mut self.called[self.calls..][..LANES]);
        self.calls += seen.to_bitmask().count_ones() as usize;
    }

    /// Returns whether an absent tile has been called.
    #[inline(always)]
    pub fn list_called(&mut self) -> bool {
        let (tiles, is_listed, mut length) =
            (&mut self.tiles[..], &mut self.is_listed[..], self.length);
        let mut least = u32::MAX;
        is_listed[ABSENT as usize] = true;
        for &tile in &self.called[..self.calls] {
            tiles[length] = tile;
            length += usize::from(!std::mem::replace(&mut is_listed[tile as usize], true));
            least = least.min(tile);
        }
        (self.length, self.calls) = (length, 0);
        least == ABSENT
    }
}
