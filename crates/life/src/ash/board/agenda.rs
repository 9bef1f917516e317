//! The tiles that the next pass has to step.
//!
//! Which neighbours a change reaches is anyone's guess, so nothing here branches on it.

use std::mem;

use fearless_simd::prelude::*;
use fearless_simd::{mask32x16, u32x16};

use crate::ash::tile::ABSENT;

const LANES: usize = 16;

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
        // Calling it then does nothing.
        self.is_listed[ABSENT as usize] = true;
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
        self.length += usize::from(!mem::replace(&mut self.is_listed[tile as usize], true));
    }

    /// Empties the list, for a pass that has stepped it.
    #[inline(always)]
    pub fn clear(&mut self) {
        self.length = 0;
    }

    /// Lets tiles that have been stepped be listed again.
    #[inline(always)]
    pub fn tick_off(&mut self, tiles: [u32; 2]) {
        tiles.into_iter().for_each(|tile| self.is_listed[tile as usize] = false);
    }

    /// Makes room for so many [calls](Self::call).
    #[inline(always)]
    pub fn expect_calls(&mut self, count: usize) {
        if self.called.len() < LANES * count {
            self.called.resize(LANES * count, ABSENT);
        }
    }

    /// Notes the chosen tiles, until they are [listed](Self::list_called).
    #[inline(always)]
    pub fn call<S: Simd>(&mut self, tiles: u32x16<S>, chosen: mask32x16<S>) {
        tiles.compress(chosen).store_slice(&mut self.called[self.calls..][..LANES]);
        self.calls += chosen.to_bitmask().count_ones() as usize;
    }

    #[inline(always)]
    pub fn list_called(&mut self) {
        let (tiles, is_listed, mut length) =
            (&mut self.tiles[..], &mut self.is_listed[..], self.length);
        for &tile in &self.called[..self.calls] {
            tiles[length] = tile;
            length += usize::from(!mem::replace(&mut is_listed[tile as usize], true));
        }
        (self.length, self.calls) = (length, 0);
    }
}
