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
    /// How many times the list has been emptied, and for each tile, that count when it was listed.
    round: u32,
    listed_in: Vec<u32>,
    /// The first `calls` are tiles to be listed, some of them many times.
    called: Vec<u32>,
    calls: usize,
}

impl Agenda {
    /// Empties it, for a board with no tile but the absent one.
    pub fn reset(&mut self) {
        (self.round, self.calls) = (0, 0);
        self.listed_in.clear();
        self.add_tile();
        self.clear();
    }

    /// Makes room for one more tile of the board.
    pub fn add_tile(&mut self) {
        self.listed_in.push(0);
        if self.tiles.len() <= self.listed_in.len() {
            self.tiles.resize(2 * self.listed_in.len(), ABSENT);
        }
    }

    pub fn tiles(&self) -> &[u32] {
        &self.tiles[..self.length]
    }

    pub fn list(&mut self, tile: u32) {
        self.tiles[self.length] = tile;
        self.length +=
            usize::from(mem::replace(&mut self.listed_in[tile as usize], self.round) != self.round);
    }

    /// Empties the list.
    #[inline(always)]
    pub fn clear(&mut self) {
        (self.length, self.round) = (0, self.round + 1);
        // Calling it then does nothing.
        self.listed_in[ABSENT as usize] = self.round;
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
        let (tiles, listed_in, mut length) =
            (&mut self.tiles[..], &mut self.listed_in[..], self.length);
        for &tile in &self.called[..self.calls] {
            tiles[length] = tile;
            length +=
                usize::from(mem::replace(&mut listed_in[tile as usize], self.round) != self.round);
        }
        (self.length, self.calls) = (length, 0);
    }
}
